package dev.lastcall.rabbitmq;

import static dev.lastcall.scenario.Spelling.quote;
import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import dev.lastcall.engine.broker.MessageSource;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.MeterWitness;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A broker that is clean for one run, and watched from before the target starts. */
final class RunningBroker implements RunningDependency {
  final Server server;
  final Sessions sessions = new Sessions();
  final Connection connection;
  final Firehose firehose;
  final Set<String> outcomeQueues = ConcurrentHashMap.newKeySet();
  private final Channel pulse;
  private final Map<String, Long> emptyPolls = new HashMap<>();
  private @Nullable Topology topology;
  private long declarations;

  private RunningBroker(Server server, List<String> queues) {
    this.server = server;
    server.management.reset();
    Connection eventsOnly = server.connect(Server.EVENTS);
    var events = new Tap(server, eventsOnly, sessions::hear);
    server.ask(() -> events.channel.queueBind(events.queue, "amq.rabbitmq.event", "#"));
    pulse = server.ask(eventsOnly::createChannel);
    connection = server.connect("/");
    firehose = new Firehose(server, connection);
    firehose.listen(
        copy -> {
          if (copy.delivery()) {
            sessions.consumes(copy.channel(), copy.queues().get(0), copy.message().nanos());
          }
        });
    Channel channel = server.ask(connection::createChannel);
    for (String queue : queues) {
      server.ask(() -> channel.queueDeclare(queue, true, false, false, null));
    }
    emptyPolls.putAll(server.management.emptyPolls());
  }

  static RunningBroker start(Server server, List<String> queues) {
    try {
      return new RunningBroker(server, queues);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
  }

  /** The topology, which is read again only if the broker has told of a change. */
  synchronized Topology topology() {
    long now = sessions.declarations();
    if (topology == null || now != declarations) {
      declarations = now;
      topology = server.management.topology();
    }
    return topology;
  }

  /** Counts a queue as consumed if it has been polled in vain since the last look. */
  synchronized void lookForPolls() {
    server
        .management
        .emptyPolls()
        .forEach(
            (queue, count) -> {
              if (!count.equals(emptyPolls.put(queue, count)) && count > 0) {
                sessions.polls(queue);
              }
            });
  }

  /** Takes note of all that a life did, and then forgets which queues it consumed. */
  void lifeEnded() {
    firehose.flush();
    lookForPolls();
    sessions.lifeEnded();
  }

  @Override
  public void requireAlive() {
    server.ask(() -> pulse.exchangeDeclarePassive("amq.direct"));
  }

  @Override
  public Witness witness(List<Injection> slowing) {
    return new MeterWitness(firehose::bytes, slowing);
  }

  @Override
  public DependencyObserver observer(Sources run) {
    return (wanted, workloads) -> {
      if (wanted instanceof Outcomes.Messages messages && messages.broker().equals(server.name)) {
        var queue = new OutcomeQueue(this, requireNonNull(messages.queue()));
        return Optional.of(new MessageSource(messages, run.ids(), queue));
      }
      return Optional.empty();
    };
  }

  @Override
  public Optional<String> advice() {
    List<String> filled =
        server.management.queues().stream()
            .filter(queue -> queue.path("messages").asLong() > 0)
            .map(
                it ->
                    Words.count(it.path("messages").asLong(), "message")
                        + " in "
                        + quote(it.path("name").asText()))
            .toList();
    return filled.isEmpty()
        ? Optional.empty()
        : Optional.of(
            RunningDependency.title(server.name) + " has " + String.join(", ", filled) + ".");
  }

  @Override
  public void close() {
    server.close();
  }
}
