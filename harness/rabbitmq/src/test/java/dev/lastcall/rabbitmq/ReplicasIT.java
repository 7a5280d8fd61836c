package dev.lastcall.rabbitmq;

import static dev.lastcall.rabbitmq.BrokerBench.consume;
import static dev.lastcall.rabbitmq.BrokerBench.until;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import dev.lastcall.engine.broker.BrokerClient;
import dev.lastcall.engine.runtime.NeedsContainers;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Replicas that share a queue, which the test plays. */
@NeedsContainers
class ReplicasIT extends OnBroker {
  @Test
  void onlyTheEndedReplicasConnectionIsClosed() throws Exception {
    Channel ended = withJobs(Map.of());
    List<Delivery> held = consume(ended, "jobs");
    mq.send(2);
    until(() -> held.size() == 2 && !mq.inbox.consumers().isEmpty());
    BrokerClient its = mq.inbox.consumers().iterator().next();
    assertThat(its.address()).matches("[\\d.]+");
    Channel publishing = mq.target();
    Channel living = mq.target();
    List<Delivery> got = consume(living, "jobs");
    until(() -> mq.inbox.consumers().size() == 2);

    mq.inbox.replicaEnded(Set.of(its.name()), mq.log);
    mq.watchUntil(() -> got.size() == 2);

    assertThat(mq.log.notes).anyMatch(it -> it.contains("Lastcall closed it"));
    assertThat(mq.log.notes).doesNotContain("left");
    assertThat(List.of(living, publishing)).allMatch(Channel::isOpen);
  }

  @Test
  void replicasThatPollShowBeforeAnyMessageAndLeaveWithNoHelp() throws Exception {
    Channel first = withJobs(Map.of());
    assertThat(first.basicGet("jobs", false)).isNull();
    until(() -> mq.inbox.consumers().size() == 1);
    BrokerClient its = mq.inbox.consumers().iterator().next();
    assertThat(mq.target().basicGet("jobs", false)).isNull();
    until(() -> mq.inbox.consumers().size() == 2);

    first.getConnection().close();
    mq.inbox.replicaEnded(Set.of(its.name()), mq.log);
    mq.watchUntil(() -> !mq.inbox.consumers().contains(its));

    assertThat(mq.inbox.consumers()).singleElement().matches(BrokerClient::takesTasks);
    assertThat(mq.log.notes).isEmpty();
  }
}
