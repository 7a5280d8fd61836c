package dev.lastcall.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.runtime.Endpoint;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EndpointsTest {
  private final Endpoints endpoints = new Endpoints(2);
  private final Endpoints.Member first = add(0);
  private final Endpoints.Member second = add(1);

  private Endpoints.Member add(int life) {
    return endpoints.add(life, new Endpoint("127.0.0.1", life));
  }

  private List<Integer> deal(int tasks, long due, boolean keptAlive) {
    return Stream.generate(() -> endpoints.next(0, due, keptAlive).life).limit(tasks).toList();
  }

  @Test
  void dealsInTurnAndToANewcomerToo() {
    assertThat(deal(3, 0, false)).containsExactly(0, 1, 0);
    add(2);
    assertThat(deal(4, 0, false)).containsExactly(1, 2, 0, 1);
  }

  @Test
  void workloadsThatAlternateEachReachEveryReplica() {
    assertThat(Stream.of(0, 1, 0, 1).map(workload -> endpoints.next(workload, 0, false).life))
        .containsExactly(0, 0, 1, 1);
  }

  @Test
  void onlyKeptAliveClientsStayWithAWithdrawnReplicaAndOnlyUntilTheyFirstLeave() {
    first.withdrawAt(100);
    assertThat(deal(2, 99, false)).containsExactly(0, 1);
    assertThat(deal(2, 100, false)).containsExactly(1, 1);
    first.endAt(200);
    first.endAt(300);
    assertThat(deal(2, 199, true)).containsExactly(0, 1);
    assertThat(deal(2, 200, true)).containsExactly(1, 1);
  }

  @Test
  void aReplicaThatExitsKeepsItsShareOnlyWhileItIsBeingWithdrawn() {
    first.withdrawAt(100);
    first.exitedAt(10);
    assertThat(deal(2, 99, true)).containsExactly(0, 1);
    assertThat(deal(2, 100, true)).containsExactly(1, 1);
    second.exitedAt(200);
    assertThat(endpoints.next(0, 200, true)).isNull();
  }

  @Test
  void withNoneLeftItRemembersTheLastThatWasReached() {
    deal(2, 0, true);
    first.endAt(10);
    second.endAt(10);
    assertThat(endpoints.next(0, 10, true)).isNull();
    assertThat(endpoints.lastLife()).isEqualTo(1);
  }
}
