package dev.lastcall.rabbitmq;

import static dev.lastcall.rabbitmq.BrokerBench.JOBS;
import static dev.lastcall.rabbitmq.BrokerBench.consume;
import static dev.lastcall.rabbitmq.BrokerBench.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.scenario.SetupException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the broker shows of a consumer. */
@NeedsContainers
class InboxIT extends OnBroker {
  @ParameterizedTest
  @ValueSource(strings = {"classic", "quorum"})
  void followsMessagesThroughTwoLives(String type) throws Exception {
    Channel target = withJobs(Map.of("x-queue-type", type));
    target.basicQos(3);
    List<Delivery> got = consume(target, "jobs");
    until(() -> mq.inbox.whyNotConsuming().isEmpty());
    assertThat(mq.inbox.holdsAny()).isFalse();

    mq.send(3);
    until(() -> got.size() == 3);
    assertThat(mq.inbox.holdsAny()).as("all are unacknowledged").isTrue();
    target.basicAck(got.get(1).getEnvelope().getDeliveryTag(), false);
    target.basicCancel("jobs");
    mq.watchUntil(() -> mq.log.delivered.size() == 3);
    assertThat(mq.log.notes).as("a cancel takes nothing back").containsExactly("joined");

    target.getConnection().close();
    mq.inbox.lifeEnded(mq.log);
    assertThat(mq.log.notes).containsExactly("joined", "left");
    assertThat(mq.inbox.whyNotConsuming()).isPresent();
    assertThat(mq.inbox.holdsAny()).isTrue();

    Channel next = mq.target();
    List<Delivery> again = consume(next, "jobs");
    until(() -> again.size() == 2);
    next.basicAck(again.get(1).getEnvelope().getDeliveryTag(), true);
    until(() -> !mq.inbox.holdsAny());
    assertThat(mq.left()).isEmpty();
    assertThat(mq.log.delivered).containsExactly(0, 1, 2, 0, 2);
    assertThat(mq.log.notes).containsExactly("joined", "left", "joined");
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "quorum"})
  void whatIsLeftIncludesWhatALivingTargetHolds(String type) throws Exception {
    Channel target = withJobs(Map.of("x-queue-type", type, "x-single-active-consumer", true));
    target.basicQos(10);
    List<Delivery> got = consume(target, "jobs");
    mq.send(2500);
    until(() -> got.size() == 10);
    target.basicAck(got.get(4).getEnvelope().getDeliveryTag(), true);
    until(() -> got.size() == 15);

    assertThat(mq.left()).isEqualTo(IntStream.range(5, 2500).boxed().toList());
  }

  @Test
  void aTargetThatPollsIsReadyOnceItHasAsked() throws Exception {
    Channel target = withJobs(Map.of());
    until(
        () -> mq.inbox.whyNotConsuming().orElseThrow().contains("does not consume from \"jobs\""));
    assertThat(target.basicGet("jobs", false)).isNull();
    until(() -> mq.inbox.whyNotConsuming().isEmpty());

    mq.send(2);
    assertThat(target.basicGet("jobs", false)).isNotNull();
    target.getConnection().close();
    mq.inbox.lifeEnded(mq.log);

    assertThat(mq.inbox.whyNotConsuming()).as("the last life's polls").isPresent();
    assertThat(mq.log.delivered).containsExactly(0);
    assertThat(mq.left()).containsExactly(0, 1);
  }

  @Test
  void closesAConnectionThatOutlivesItsLife() throws Exception {
    List<Delivery> got = consume(withJobs(Map.of()), "jobs");
    mq.send(2);
    until(() -> got.size() == 2);

    mq.inbox.lifeEnded(mq.log);

    assertThat(mq.log.notes).anyMatch(note -> note.contains("Lastcall closed it"));
    assertThat(mq.target().messageCount("jobs")).isEqualTo(2);
  }

  @Test
  void aQueueThatTheTargetDoesNotConsumeHoldsNoWork() throws Exception {
    Channel target = withJobs(Map.of());
    target.queueDeclare("audit", true, false, false, null);
    target.queueBind("audit", "amq.fanout", "");
    target.queueBind("jobs", "amq.fanout", "");
    target.basicConsume("jobs", true, (tag, message) -> {}, tag -> {});
    mq.open(JOBS.with(RabbitmqSubmit::queue, null).with(RabbitmqSubmit::exchange, "amq.fanout"));
    mq.send(2);
    mq.watchUntil(() -> mq.log.delivered.size() == 2);

    assertThat(mq.inbox.holdsAny()).isFalse();
    assertThat(mq.left()).isEmpty();
  }

  @Test
  void saysWhatKeepsMessagesFromTheTarget() throws Exception {
    mq.start(List.of("jobs"));
    mq.open(JOBS.with(RabbitmqSubmit::queue, "job"));
    assertThat(mq.inbox.whyNotConsuming().orElseThrow()).contains("not connected", "${it.url}");

    Channel target = mq.target();
    target.exchangeDeclare("shop", "topic");
    target.queueBind("jobs", "shop", "order.*");
    consume(target, "jobs");
    until(() -> mq.broker().sessions.everConsumed().contains("jobs"));
    assertThat(mq.inbox.whyNotConsuming())
        .contains("The broker has no queue \"job\". Did you mean \"jobs\"? Valid here: jobs.");

    RabbitmqSubmit routed = JOBS.with(RabbitmqSubmit::queue, null);
    mq.open(routed.with(RabbitmqSubmit::exchange, "shops"));
    assertThat(mq.inbox.whyNotConsuming().orElseThrow())
        .contains("no exchange \"shops\"", "Did you mean \"shop\"?", "amq.topic")
        .doesNotContain("trace");

    routed = routed.with(RabbitmqSubmit::exchange, "shop");
    mq.open(routed.with(RabbitmqSubmit::routingKey, "order"));
    assertThat(mq.inbox.whyNotConsuming().orElseThrow()).contains("to no queue", "\"order.*\"");

    mq.open(routed.with(RabbitmqSubmit::routingKey, "order.new"));
    assertThat(mq.inbox.whyNotConsuming()).isEmpty();
  }

  @Test
  void refusesAStream() throws Exception {
    Channel target = withJobs(Map.of("x-queue-type", "stream"));
    target.basicQos(1);
    consume(target, "jobs");

    assertThatThrownBy(() -> until(() -> mq.inbox.whyNotConsuming().isEmpty()))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("is a stream");
  }
}
