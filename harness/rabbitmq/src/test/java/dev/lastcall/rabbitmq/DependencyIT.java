package dev.lastcall.rabbitmq;

import static dev.lastcall.rabbitmq.BrokerBench.JOBS;
import static dev.lastcall.rabbitmq.BrokerBench.consume;
import static dev.lastcall.rabbitmq.BrokerBench.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import dev.lastcall.engine.fault.EffectType;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.fault.Faults;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.history.Answer;
import dev.lastcall.scenario.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The broker as any target's dependency. */
@NeedsContainers
class DependencyIT extends OnBroker {
  @Test
  void theNextRunFindsNothingOfTheLast() throws Exception {
    mq.start(List.of("jobs"));
    int port = mq.broker().connection.getPort();
    Channel first = mq.target();
    first.exchangeDeclare("shop", "topic", true);
    first.queueDeclare("old", true, false, false, Map.of("x-queue-type", "quorum"));
    first.queueBind("jobs", "amq.fanout", "");
    first.basicPublish("", "jobs", null, new byte[1]);
    until(() -> first.messageCount("jobs") == 1);

    mq.start(List.of("jobs"));

    assertThat(mq.broker().connection.getPort()).as("the same server").isEqualTo(port);
    Topology topology = mq.broker().topology();
    assertThat(topology.queues()).containsExactly("jobs");
    assertThat(topology.exchanges()).doesNotContain("shop");
    assertThat(topology.route("amq.fanout", "")).isEmpty();
    assertThat(mq.target().messageCount("jobs")).isZero();
    until(() -> !first.isOpen());
  }

  static Stream<Effect> networkFaults() {
    return Stream.of(
        Faults.latency(20),
        new Effect.Bandwidth(10_000),
        new Effect.Blackhole(),
        new Effect.Reset(),
        new Effect.Down());
  }

  @ParameterizedTest
  @MethodSource("networkFaults")
  void aFaultMeetsTheTargetAndNotTheHarness(Effect effect) throws Exception {
    mq.start(List.of("jobs"), Faults.startingAt(1, effect));
    Channel target = mq.targetBehindProxy();
    List<Delivery> got = consume(target, "jobs");
    mq.open(JOBS);
    FaultTimeline timeline = Faults.start(mq.bench.inject());
    Faults.until(timeline, 0, Injection::began);

    boolean slows = EffectType.of(effect) == EffectType.SLOWS_NETWORK;
    until(
        () -> {
          assertThat(mq.send(1).get(0).answer()).isEqualTo(Answer.ACCEPTED);
          mq.inbox.watch(mq.log);
          return slows
              ? !got.isEmpty() && Faults.injection(timeline, 0).touched()
              : !target.isOpen() || mq.log.delivered.size() > 10;
        });

    assertThat(mq.bench.finish()).containsExactly(true);
    assertThat(got.isEmpty()).isEqualTo(!slows);
  }

  @Test
  void theHarnessOwnMessagesAreNoTrafficForAFault() throws Exception {
    mq.start(List.of("jobs"), Faults.startingAt(0, Faults.latency(1)));
    mq.targetBehindProxy();
    mq.open(JOBS);
    Faults.start(mq.bench.inject());

    mq.send(50);

    assertThat(mq.bench.finish()).containsExactly(false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "quorum"})
  void anOutcomeThatWasRolledBackDoesNotCount(String type) throws Exception {
    mq.start(List.of());
    try (var results = new OutcomeQueue(mq.broker(), "results")) {
      assertThat(results.advice()).contains("There is no queue \"results\"");
      Channel target = mq.target();
      target.queueDeclare("results", true, false, false, Map.of("x-queue-type", type));
      target.txSelect();
      target.basicPublish("", "results", null, "undone".getBytes(UTF_8));
      target.txRollback();
      target.basicPublish("", "results", null, "done".getBytes(UTF_8));
      target.txCommit();
      target.getConnection().close();

      assertThat(bodies(results, Reading.EXITED)).containsExactly("done");
    }
  }

  @Test
  void takesNoOutcomeFromATargetThatReadsThemToo() throws Exception {
    mq.start(List.of("results"));
    try (var results = new OutcomeQueue(mq.broker(), "results")) {
      Channel target = mq.target();
      target.basicQos(1);
      consume(target, "results");
      until(() -> mq.broker().sessions.everConsumed().contains("results"));
      target.basicPublish("", "results", null, "a".getBytes(UTF_8));
      target.basicPublish("", "results", null, "b".getBytes(UTF_8));
      until(() -> target.messageCount("results") == 1);

      assertThat(bodies(results, Reading.LAST)).containsExactly("a", "b");
      assertThat(target.messageCount("results")).isEqualTo(1);
    }
  }

  private static List<String> bodies(OutcomeQueue queue, Reading reading) {
    List<String> bodies = new ArrayList<>();
    queue.read(reading, message -> bodies.add(message.body()));
    return bodies;
  }
}
