package dev.lastcall.history;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Stop;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a scenario that checks and reports need.
 *
 * @param length how long the load was to last
 * @param stop null if the scenario has none
 * @param composeUnseen what the run could not show of the target's Compose file
 * @param replicas null if the target had one life at a time
 * @param description null in a history of format 1
 */
public record Plan(
    String name,
    List<Load> workloads,
    Duration length,
    @Nullable Ending stop,
    Duration settle,
    List<String> composeUnseen,
    @Nullable Replicas replicas,
    @Nullable Description description)
    implements Editable<Plan> {

  /** The scenario in sentences. They hold no text of the user's but names. */
  public record Description(List<String> load, List<String> faults, String stop) {}

  /**
   * Lives that overlap.
   *
   * @param count how many took the load at first. Any later life is a replacement
   * @param rollout null if no more than one was to be stopped
   */
  public record Replicas(int count, @Nullable Rollout rollout) {}

  /**
   * The planned rollout.
   *
   * @param version the name of what the new replicas run, or null if it is what the old ones do
   */
  public record Rollout(int surge, int unavailable, @Nullable String version) {}

  /** The planned rollout, or null if there is none. */
  public @Nullable Rollout rollout() {
    return replicas == null ? null : replicas.rollout;
  }

  /**
   * One workload.
   *
   * @param sight what its source of outcomes can show
   * @param floodEnd when its heaviest phase ends and lighter load follows, or {@link Micros#NEVER}
   */
  public record Load(
      String name,
      Carrier carrier,
      Expect expect,
      Sight sight,
      long floodEnd,
      List<Replayed> replays)
      implements Editable<Load> {

    /** The drain and interrupt windows together. */
    public long windows() {
      return Stream.of(expect.drain(), expect.interrupt())
          .filter(Objects::nonNull)
          .mapToLong(Micros::micros)
          .sum();
    }

    /** Whether the reply itself is the outcome. */
    public boolean synchronous() {
      return sight.byReply();
    }
  }

  /** A replay phase that starts at {@code at}; the rest is as in the scenario's phase. */
  public record Replayed(
      String source, long at, List<Double> recorded, double scale, double speed) {}

  /**
   * The planned stop.
   *
   * @param at null for "when saturated". An aimed stop comes when its task is held, whatever this
   *     says
   * @param signal the signal's name without "SIG"
   * @param traffic how long tasks must still be served after termination begins; null outside
   *     Kubernetes
   * @param leftOut what the manifest says that was not applied
   */
  public record Ending(
      @Nullable Duration at,
      String signal,
      Duration grace,
      Stop.Restart restart,
      @Nullable Duration traffic,
      List<String> leftOut)
      implements Editable<Ending> {

    /** When SIGKILL is due, from when termination began and when the signal was sent. */
    public long deadline(long terminating, long signalled) {
      long graceEnds = terminating + micros(grace);
      return traffic == null
          ? graceEnds
          : Math.max(graceEnds, signalled + micros(Stop.Kubernetes.LEAST_AFTER_SIGNAL));
    }
  }

  /** The longest that any workload's drain and interrupt windows take together. */
  public long windows() {
    return workloads.stream().mapToLong(Load::windows).max().orElse(0);
  }
}
