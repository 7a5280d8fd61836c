package dev.lastcall.kafka;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.broker.MessageSource;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.MeterWitness;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Workload;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.KafkaException;

/** A broker that is ready for one run. */
final class RunningKafka implements RunningDependency {
  private final Cluster cluster;
  private final LongSupplier meter;
  private final List<KafkaInbox> inboxes = new CopyOnWriteArrayList<>();

  RunningKafka(Cluster cluster, LongSupplier meter) {
    this.cluster = cluster;
    this.meter = meter;
  }

  Cluster cluster() {
    return cluster;
  }

  KafkaInbox inbox(Workload workload, UnaryOperator<String> values) {
    var inbox = new KafkaInbox(cluster, workload, values);
    inboxes.add(inbox);
    return inbox;
  }

  @Override
  public Witness witness(List<Injection> slowing) {
    return new MeterWitness(meter, slowing);
  }

  @Override
  public void requireAlive() {
    try {
      cluster.topics();
    } catch (KafkaException e) {
      throw cluster.lost(e);
    }
  }

  @Override
  public DependencyObserver observer(Sources run) {
    return (wanted, workloads) -> {
      if (!(wanted instanceof Outcomes.Messages messages
          && messages.broker().equals(cluster.name))) {
        return Optional.empty();
      }
      String topic = Placeholders.fill(requireNonNull(messages.topic()), run.values());
      return Optional.of(
          new MessageSource(messages, run.ids(), new TopicSubscription(cluster, topic)));
    };
  }

  @Override
  public Optional<String> advice() {
    return inboxes.stream().flatMap(inbox -> inbox.advice().stream()).findFirst();
  }

  @Override
  public void close() {
    cluster.close();
  }
}
