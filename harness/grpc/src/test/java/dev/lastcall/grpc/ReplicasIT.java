package dev.lastcall.grpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Endpoints;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Task;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Calls that are dealt to two servers. */
class ReplicasIT extends CallCases {
  private final List<String> atSecond = new CopyOnWriteArrayList<>();
  private Endpoint first;

  @BeforeEach
  void startTwo() throws Exception {
    start(shop(Shop::ship));
    first = to;
    assertThat(ending(trial(PLACE).task())).isEqualTo("ACCEPTED null OK");
    // The second has no reflection.
    start(
        NettyServerBuilder.forAddress(ANY_PORT)
            .addService(
                Shop.orders(
                    (order, reply) -> {
                      atSecond.add(Shop.idOf(order));
                      Shop.ship(order, reply);
                    })));
  }

  @Test
  void eachCallGoesToItsOwnReplica() throws Exception {
    List<Task> tasks = share();

    assertThat(tasks).extracting(CallCases::ending).containsOnly("ACCEPTED null OK");
    assertThat(atSecond)
        .hasSize(10)
        .hasSameElementsAs(tasks.stream().filter(it -> it.life() == 1).map(Task::id).toList());
  }

  @Test
  void aReplicaWithNoOpenPortRefusesItsShare() throws Exception {
    server.shutdown().awaitTermination();

    assertThat(share())
        .hasSize(20)
        .extracting(task -> task.life() + " " + ending(task))
        .containsOnly("0 ACCEPTED null OK", "1 UNSENT REFUSED 0");
  }

  private List<Task> share() throws InterruptedException {
    var replicas = new Endpoints(1);
    replicas.add(0, first);
    replicas.add(1, to);
    driver.drive(replicas, first, RunClock.startingIn(Duration.ZERO));
    return answers();
  }
}
