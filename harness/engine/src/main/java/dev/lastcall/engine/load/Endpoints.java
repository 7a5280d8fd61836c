package dev.lastcall.engine.load;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.runtime.Endpoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deals tasks to the replicas in turn, as a Kubernetes Service spreads its connections. A replica
 * whose endpoint is withdrawn gets no new client, and keeps the share of those that are connected.
 * Times are on the run's clock. Thread-safe.
 */
public final class Endpoints {
  private final List<Member> members = new ArrayList<>();
  private final int[] turns;
  private int lastLife;

  public Endpoints(int workloads) {
    turns = new int[workloads];
  }

  /** One replica's place among the endpoints. */
  public static final class Member implements Clients {
    final int life;
    final Endpoint endpoint;
    private volatile long withdrawn = NEVER;
    private volatile long left = NEVER;
    private volatile boolean exited;

    private Member(int life, Endpoint endpoint) {
      this.life = life;
      this.endpoint = endpoint;
    }

    @Override
    public void withdrawAt(long time) {
      withdrawn = time;
    }

    @Override
    public synchronized void endAt(long time) {
      left = Math.min(left, time);
    }

    /** One that exits while it terminates keeps its share until it is withdrawn. */
    public void exitedAt(long time) {
      exited = true;
      endAt(withdrawn == NEVER ? time : Math.max(time, withdrawn));
    }

    boolean exited() {
      return exited;
    }

    boolean withdrawnAt(long due) {
      return due >= withdrawn;
    }
  }

  /** Sends a replica its share from now on. */
  public synchronized Member add(int life, Endpoint endpoint) {
    Member member = new Member(life, endpoint);
    members.add(member);
    return member;
  }

  /** The replica whose turn it is, or null if none can be reached. */
  synchronized @Nullable Member next(int workload, long due, boolean keepsConnections) {
    for (int tried = 0; tried < members.size(); tried++) {
      turns[workload] %= members.size();
      Member member = members.get(turns[workload]++);
      if (due < member.left && (keepsConnections || !member.withdrawnAt(due))) {
        lastLife = member.life;
        return member;
      }
    }
    return null;
  }

  /** The replica that was reached last. */
  synchronized int lastLife() {
    return lastLife;
  }
}
