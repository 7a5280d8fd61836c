package dev.lastcall.rabbitmq;

import com.rabbitmq.client.Delivery;
import dev.lastcall.engine.broker.BrokerClient;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The target's connections and channels, from the broker's events. Thread-safe. */
final class Sessions {
  /** A channel took up a queue, or was closed while it had. */
  record Change(boolean opened, String channel, String queue, long nanos) {}

  private record Peer(String name, String host) {
    /** A connection is named as in "10.0.0.2:50123 -> 10.0.0.1:5672". */
    String address() {
      return name.replaceFirst(":\\d+ -> .*", "");
    }
  }

  private record Open(String name, String connection, Set<String> queues) {}

  /** Both by the Erlang process that serves them. */
  private final Map<String, Peer> connections = new HashMap<>();

  private final Map<String, Open> channels = new HashMap<>();
  private final Map<String, Open> channelsByName = new HashMap<>();
  private final Map<String, Set<String>> hostsByQueue = new HashMap<>();
  private final Set<String> everConsumed = new HashSet<>();
  private final Set<String> everSubscribed = new HashSet<>();
  private final Set<String> consumedInThisLife = new HashSet<>();
  private final List<Consumer<Change>> listeners = new ArrayList<>();
  private long declarations;

  synchronized void hear(Delivery event) {
    Function<String, String> field =
        key -> String.valueOf(event.getProperties().getHeaders().get(key));
    String pid = field.apply("pid");
    boolean target = field.apply("user").equals(Server.TARGET);
    switch (event.getEnvelope().getRoutingKey()) {
      case "connection.created" -> {
        if (target) {
          connections.put(pid, new Peer(field.apply("name"), field.apply("peer_host")));
        }
      }
      case "connection.closed" -> {
        // A channel that crashes has no event of its own.
        Map.copyOf(channels)
            .forEach(
                (channel, open) -> {
                  if (open.connection.equals(pid)) {
                    closed(channel);
                  }
                });
        connections.remove(pid);
      }
      case "channel.created" -> {
        if (target) {
          var open = new Open(field.apply("name"), field.apply("connection"), new HashSet<>());
          channels.put(pid, open);
          channelsByName.put(open.name, open);
        }
      }
      case "channel.closed" -> closed(pid);
      case "consumer.created" -> {
        Open open = channels.get(field.apply("channel"));
        if (open != null) {
          everSubscribed.add(field.apply("queue"));
          consumes(open.name, field.apply("queue"), System.nanoTime());
        }
      }
      case "queue.created",
          "queue.deleted",
          "exchange.created",
          "exchange.deleted",
          "binding.created",
          "binding.deleted" ->
          declarations++;
      default -> {}
    }
  }

  /** Notes a subscription, or a delivery, which is all that shows of a channel that polls. */
  synchronized void consumes(String channel, String queue, long nanos) {
    polls(queue);
    Open open = channelsByName.get(channel);
    if (open != null && open.queues.add(queue)) {
      Peer peer = connections.get(open.connection);
      if (peer != null) {
        hostsByQueue.computeIfAbsent(queue, any -> new HashSet<>()).add(peer.host);
      }
      listeners.forEach(each -> each.accept(new Change(true, channel, queue, nanos)));
    }
  }

  synchronized void polls(String queue) {
    everConsumed.add(queue);
    consumedInThisLife.add(queue);
  }

  /** The listener first hears of the channels that are open already. */
  synchronized void listen(Consumer<Change> listener) {
    listeners.add(listener);
    for (Open open : channels.values()) {
      open.queues.forEach(
          it -> listener.accept(new Change(true, open.name, it, System.nanoTime())));
    }
  }

  /** A number that moves whenever a queue, an exchange or a binding comes or goes. */
  synchronized long declarations() {
    return declarations;
  }

  synchronized Set<String> everConsumed() {
    return Set.copyOf(everConsumed);
  }

  synchronized Set<String> consumedInThisLife() {
    return Set.copyOf(consumedInThisLife);
  }

  synchronized boolean connected() {
    return !connections.isEmpty();
  }

  synchronized boolean anyChannel() {
    return !channels.isEmpty();
  }

  /**
   * The connections with an open channel, from the hosts that have consumed these queues. Another
   * dependency may use the broker too.
   */
  synchronized Set<String> connectionsOfConsumersOf(Set<String> queues) {
    Set<String> hosts = new HashSet<>();
    queues.forEach(queue -> hosts.addAll(hostsByQueue.getOrDefault(queue, Set.of())));
    return channels.values().stream()
        .flatMap(open -> Stream.ofNullable(connections.get(open.connection)))
        .filter(peer -> hosts.contains(peer.host))
        .map(Peer::name)
        .collect(Collectors.toSet());
  }

  /**
   * The connections that consume. Polling an empty queue does not show who polled, so where these
   * queues have no subscriber, each connection with a channel counts.
   */
  synchronized Set<BrokerClient> consumers(Set<String> entries) {
    boolean polled = Collections.disjoint(entries, everSubscribed);
    Map<Peer, Boolean> takesTasks = new HashMap<>();
    for (Open open : channels.values()) {
      Peer peer = connections.get(open.connection);
      if (peer != null && (polled || !open.queues.isEmpty())) {
        takesTasks.merge(
            peer, polled || !Collections.disjoint(open.queues, entries), Boolean::logicalOr);
      }
    }
    Set<String> ofTarget = connectionsOfConsumersOf(entries);
    return takesTasks.entrySet().stream()
        .filter(it -> it.getValue() || ofTarget.contains(it.getKey().name))
        .map(it -> new BrokerClient(it.getKey().name, it.getKey().address(), it.getValue()))
        .collect(Collectors.toSet());
  }

  synchronized boolean isOpen(String connection) {
    return connections.values().stream().anyMatch(peer -> peer.name.equals(connection));
  }

  synchronized void lifeEnded() {
    consumedInThisLife.clear();
  }

  private void closed(String pid) {
    Open open = channels.remove(pid);
    if (open != null) {
      channelsByName.remove(open.name, open);
      for (String queue : open.queues) {
        listeners.forEach(it -> it.accept(new Change(false, open.name, queue, System.nanoTime())));
      }
    }
  }
}
