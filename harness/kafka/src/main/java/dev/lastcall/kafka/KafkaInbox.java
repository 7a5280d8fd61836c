package dev.lastcall.kafka;

import dev.lastcall.engine.broker.BrokerClient;
import dev.lastcall.engine.broker.BrokerLog;
import dev.lastcall.engine.broker.Inbox;
import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A topic as a witness. A committed offset acknowledges every record before it. */
final class KafkaInbox implements Inbox {
  /** How long a target that consumes other topics gets to create this one. */
  private static final Duration TO_CREATE = Duration.ofSeconds(5);

  private final Cluster cluster;
  private final KafkaSubmit submit;
  private final Groups groups;
  private final Publisher publisher;
  private final TargetGroup target;
  private final RecordTrail trail;
  private final SharedGroup shared;
  private final Remains remains;
  private final Presence presence = new Presence();
  private volatile @Nullable TaskIds ids;
  private Set<TopicPartition> partitions = Set.of();
  private Map<TopicPartition, Long> committedAtExit = Map.of();
  private boolean loading;
  private long lastIdle = System.nanoTime();

  KafkaInbox(Cluster cluster, Workload workload, UnaryOperator<String> values) {
    this.cluster = cluster;
    submit = (KafkaSubmit) workload.submit();
    groups = new Groups(cluster);
    publisher = new Publisher(cluster, workload, values);
    target = new TargetGroup(submit);
    trail = new RecordTrail(cluster, submit);
    shared = new SharedGroup(target);
    remains = new Remains(cluster, target);
  }

  @Override
  public void send(Dispatch task) {
    if (ids == null) {
      ids = task.ids();
    }
    publisher.send(task);
  }

  @Override
  public boolean seesDeliveries() {
    return false;
  }

  @Override
  public boolean seesAcknowledgements() {
    return true;
  }

  @Override
  public synchronized Optional<String> whyNotConsuming() throws InterruptedException {
    return cluster.ask(
        () -> {
          look();
          target.requireOne();
          if (partitions.isEmpty()) {
            return Optional.of(missingTopic());
          }
          return consumes() ? Optional.empty() : Optional.of(target.whyNot(partitions));
        });
  }

  private void findTopic() {
    Set<TopicPartition> found = cluster.partitions(Set.of(submit.topic()));
    if (found.size() > partitions.size()) {
      // This waits for each partition's leader.
      cluster.ends(found);
      publisher.connect(found.size());
      partitions = found;
    }
  }

  private String missingTopic() {
    String missing =
        TopicNames.missing(cluster.name, submit.topic(), cluster.topics())
            + " Correct submit.kafka.topic, or add it to the dependency's topics.";
    if (!target.anyConsumes()) {
      lastIdle = System.nanoTime();
    } else if (System.nanoTime() - lastIdle > TO_CREATE.toNanos()) {
      throw new SetupException(missing);
    }
    return missing;
  }

  /** A consumer that calls {@code assign()} shows only by its commits. */
  private boolean consumes() {
    Group own = target.own();
    return target.subscribes()
        ? own.owned().containsAll(partitions)
        : own.committed().keySet().containsAll(partitions)
            && !(own.committed().equals(committedAtExit) && trail.holdsAny());
  }

  @Override
  public synchronized boolean mayConsumeUnseen() {
    return !partitions.isEmpty() && !target.subscribes() && !target.anyConsumes();
  }

  /** What to check if the trial was begun with no sign of a consumer, and there is still none. */
  synchronized Optional<String> advice() {
    return ids != null && target.own().equals(Group.NONE)
        ? Optional.of(target.whyNot(partitions))
        : Optional.empty();
  }

  @Override
  public int lanes() {
    return publisher.partitions();
  }

  @Override
  public synchronized boolean positioned(int lane) throws InterruptedException {
    cluster.tell(() -> target.update(groups.all()));
    return target.own().committed().containsKey(new TopicPartition(submit.topic(), lane));
  }

  @Override
  public synchronized void watch(BrokerLog log) throws InterruptedException {
    loading = true;
    cluster.tell(() -> remains.followUp(log));
    cluster.tell(this::look);
    trail.report(log);
    if (target.subscribes()) {
      presence.report(target.own(), consumes(), log);
    }
  }

  @Override
  public synchronized boolean holdsAny() throws InterruptedException {
    cluster.tell(this::look);
    if (!loading) {
      target.requireOne();
    }
    return trail.holdsAny();
  }

  @Override
  public synchronized void lifeEnded(BrokerLog log) throws InterruptedException {
    cluster.tell(() -> remains.clear(log));
    watch(log);
    target.lifeEnded();
    committedAtExit = target.own().committed();
  }

  @Override
  public synchronized Set<BrokerClient> consumers() throws InterruptedException {
    cluster.tell(() -> target.update(groups.all()));
    if (!loading) {
      shared.requireShareable();
    }
    return shared.members();
  }

  @Override
  public synchronized void replicaEnded(Set<String> consumers, BrokerLog log)
      throws InterruptedException {
    // Its last commits are read before another replica can make more for its partitions.
    watch(log);
    cluster.tell(() -> remains.clear(consumers, log));
  }

  @Override
  public synchronized BitSet left(BrokerLog log) throws InterruptedException {
    watch(log);
    Set<String> topics = trail.withoutOffsets();
    if (!topics.isEmpty() && target.own().equals(Group.NONE)) {
      log.intervened(
          "The target has no consumer group, so Kafka cannot tell what it has finished. Lastcall"
              + " counted every record as still in the broker. Set group.id and commit offsets.");
    } else if (!topics.isEmpty()) {
      log.intervened(
          ("The target committed no offset for a partition of %s. Lastcall counted its records as"
                  + " still in the broker, but auto.offset.reset=latest would skip them.")
              .formatted(TopicNames.listed(topics)));
    }
    return trail.left();
  }

  private void look() {
    target.update(groups.all());
    TaskIds known = ids;
    if (known == null) {
      findTopic();
    } else {
      trail.update(target, known);
    }
  }

  @Override
  public Map<String, String> headers(TaskValues task) {
    return publisher.headers(task);
  }

  @Override
  public String explain(Task trial, String reply) {
    return publisher.explain(trial, reply);
  }

  @Override
  public void close() {
    publisher.close();
    trail.close();
  }
}
