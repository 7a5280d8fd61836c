package dev.lastcall.rabbitmq;

import static dev.lastcall.rabbitmq.Lingering.NOTICING;

import dev.lastcall.engine.broker.BrokerClient;
import dev.lastcall.engine.broker.BrokerLog;
import dev.lastcall.engine.broker.Inbox;
import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.history.Task;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One workload's way into RabbitMQ, and what the broker shows of its messages. */
final class RabbitmqInbox implements Inbox {
  private final RunningBroker broker;
  private final Server server;
  private final MessageTemplate template;
  private final Entrance entrance;
  private final Publisher publisher;
  private final MessageTrail trail;
  private final DeadEnds deadEnds;
  private final Lingering lingering;

  /** Also those that were deleted with their consumer. */
  private final Set<String> entries = ConcurrentHashMap.newKeySet();

  RabbitmqInbox(RunningBroker broker, RabbitmqSubmit submit, MessageTemplate template) {
    this.broker = broker;
    this.template = template;
    server = broker.server;
    entrance = new Entrance(broker, submit, template);
    publisher = new Publisher(server, template, submit.timeout());
    trail = new MessageTrail(broker);
    deadEnds = new DeadEnds(broker);
    lingering = new Lingering(broker);
  }

  @Override
  public void send(Dispatch task) {
    publisher.send(task);
  }

  @Override
  public Map<String, String> headers(TaskValues task) {
    return template.headers(task);
  }

  @Override
  public String explain(Task trial, String reply) {
    return publisher.explain(trial, reply);
  }

  @Override
  public boolean seesDeliveries() {
    return true;
  }

  @Override
  public boolean seesAcknowledgements() {
    return false;
  }

  @Override
  public Optional<String> whyNotConsuming() {
    return entrance.whyNotConsuming();
  }

  @Override
  public void watch(BrokerLog log) {
    lingering.closeOverdue(log);
    trail.report(this::roles, log);
    if (!Collections.disjoint(entries, broker.sessions.consumedInThisLife())) {
      if (!deadEnds.holdsAll(roles().deadEnds())) {
        broker.lookForPolls();
      }
      deadEnds.hold(roles().deadEnds());
    }
    deadEnds.report(log);
  }

  @Override
  public boolean holdsAny() {
    QueueRoles roles = roles();
    List<String> queues = roles.topology.queues().stream().filter(roles::leadsToTarget).toList();
    BooleanSupplier any = () -> count("messages", queues::contains) > 0;
    boolean counted = queues.stream().allMatch(it -> roles.topology.type(it).equals("classic"));
    // A message that is on its way from one queue to the next is in neither count.
    return any.getAsBoolean()
        || (counted
            ? queues.size() > 1 && any.getAsBoolean()
            : Waiting.until(RabbitmqSpec.QUORUM_TICK.multipliedBy(3), any::getAsBoolean));
  }

  @Override
  public void lifeEnded(BrokerLog log) {
    trail.report(this::roles, log);
    Supplier<Set<String>> open = () -> broker.sessions.connectionsOfConsumersOf(entries);
    if (!Waiting.until(NOTICING, () -> open.get().isEmpty())) {
      lingering.close(open.get(), log);
      server.await("close the target's connections", () -> open.get().isEmpty());
    }
    // Another dependency may hold messages too, for as long as it likes.
    var unused =
        Waiting.until(NOTICING, () -> count("messages_unacknowledged", entries::contains) == 0);
    deadEnds.hold(Set.of());
    broker.lifeEnded();
    watch(log);
  }

  @Override
  public Set<BrokerClient> consumers() {
    return broker.sessions.consumers(roles().entries);
  }

  @Override
  public void replicaEnded(Set<String> consumers, BrokerLog log) {
    lingering.orphaned(consumers);
    broker.firehose.flush();
    // A new version may poll a dead-letter queue, which must then be let go.
    broker.lookForPolls();
    watch(log);
  }

  @Override
  public BitSet left(BrokerLog log) {
    broker.firehose.flush();
    trail.report(this::roles, log);
    deadEnds.hold(Set.of());
    server.management.lockOutTarget();
    server.await("close the target's channels", () -> !broker.sessions.anyChannel());
    server.await(
        "take back its messages", () -> count("messages_unacknowledged", roles()::isConsumed) == 0);
    broker.firehose.flush();
    trail.ignoreClosings();
    trail.report(this::roles, log);
    deadEnds.report(log);

    QueueRoles roles = roles(server.management.topology());
    Set<Integer> pending = ConcurrentHashMap.newKeySet();
    new Emptying(
            broker,
            (queue, message) -> {
              if (message.task() != Task.NONE && roles.pending(queue, message)) {
                pending.add(message.task());
              } else if (message.task() != Task.NONE && roles.givenUp(queue, message)) {
                log.deadLettered(message.task(), message.nanos(), DeadEnds.where(queue));
              }
            })
        .empty(roles.mayHoldTasks());
    BitSet left = new BitSet();
    pending.forEach(left::set);
    trail.conclude(left, log);
    return left;
  }

  private long count(String of, Predicate<String> queues) {
    return server.management.queues().stream()
        .filter(queue -> queues.test(queue.path("name").asText()))
        .mapToLong(queue -> queue.path(of).asLong())
        .sum();
  }

  private QueueRoles roles() {
    return roles(broker.topology());
  }

  private QueueRoles roles(Topology topology) {
    entries.addAll(entrance.queues(topology));
    return new QueueRoles(topology, entries, broker.sessions.everConsumed(), broker.outcomeQueues);
  }

  @Override
  public void close() {
    publisher.close();
  }
}
