package dev.lastcall.engine.broker;

import dev.lastcall.history.Life;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells which of a broker's consumers are which replica's. An address tells for certain. Behind a
 * proxy, a new consumer is that of the replica which is starting, or else of the one that has lost
 * a consumer. Thread-safe.
 */
public final class ClientOwners {
  /** A replica that has been launched, or is about to be. */
  public record Candidate(int life, Set<String> addresses, boolean alive) {}

  private final Map<String, Integer> owners = new HashMap<>();

  /** The most consumers that each replica has had at once. */
  private final Map<Integer, Long> most = new HashMap<>();

  private final Set<Integer> consuming = new HashSet<>();
  private boolean byAddress;

  /** Takes all the consumers that there are now, and the replicas with the latest first. */
  public synchronized void note(Set<BrokerClient> now, List<Candidate> replicas) {
    byAddress |= now.stream().anyMatch(client -> at(client, replicas) != Life.UNKNOWN);
    int guess = byAddress ? Life.UNKNOWN : likeliest(now, replicas);
    for (BrokerClient client : now) {
      // A replica may connect before its address is known.
      if (byAddress) {
        owners.remove(client.name(), Life.UNKNOWN);
      }
      int life =
          owners.computeIfAbsent(client.name(), name -> byAddress ? at(client, replicas) : guess);
      if (client.takesTasks()) {
        consuming.add(life);
      }
    }
    replicas.forEach(each -> most.merge(each.life, count(each, now), Math::max));
  }

  /** Whether a replica has been seen to consume where the tasks arrive. */
  public synchronized boolean consumes(int life) {
    return consuming.contains(life);
  }

  /** The names that a replica's consumers have had. */
  public synchronized Set<String> of(int life) {
    return owners.entrySet().stream()
        .filter(owner -> owner.getValue() == life)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** An address is used again once its replica has exited, so the latest has it. */
  private static int at(BrokerClient client, List<Candidate> replicas) {
    return replicas.stream()
        .filter(each -> each.addresses.contains(client.address()))
        .map(Candidate::life)
        .findFirst()
        .orElse(Life.UNKNOWN);
  }

  private int likeliest(Set<BrokerClient> now, List<Candidate> replicas) {
    int latest = replicas.get(0).life;
    List<Candidate> lacking =
        replicas.stream()
            .filter(each -> each.alive && count(each, now) < most.getOrDefault(each.life, 0L))
            .toList();
    if (!consumes(latest) || lacking.isEmpty()) {
      return latest;
    }
    // A wrong guess would later cut off a replica that lives.
    return lacking.size() == 1 ? lacking.get(0).life : Life.UNKNOWN;
  }

  private long count(Candidate replica, Set<BrokerClient> now) {
    return now.stream()
        .filter(client -> owners.getOrDefault(client.name(), Life.UNKNOWN) == replica.life)
        .count();
  }
}
