package dev.lastcall.engine.certify;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How much to certify.
 *
 * @param runs how many times each scenario runs, over all shards
 * @param seed decides the signal times
 * @param shard which part of the runs to make, from 1 to {@code shards}
 * @param from the earliest signal, or null for the earliest at which every check can conclude
 * @param until the latest signal, or null likewise
 * @param aimed whether one more run is aimed at each step of a task
 * @param jobs how many runs are made side by side
 */
public record CertifyOptions(
    int runs,
    long seed,
    int shard,
    int shards,
    @Nullable Duration from,
    @Nullable Duration until,
    boolean aimed,
    int jobs) {
  /** The runs of {@code lastcall certify}, unless it is told. */
  public static final int DEFAULT_RUNS = 10;

  static final int MOST_RUNS = 10_000;
  static final int MOST_JOBS = 64;

  /** Refuses numbers that make no sense, with a {@link SetupException}. */
  public CertifyOptions {
    if (runs < 1 || runs > MOST_RUNS) {
      throw new SetupException(
          "The number of runs must be from 1 to " + MOST_RUNS + ", not " + runs + ".");
    }
    if (jobs < 1 || jobs > MOST_JOBS) {
      throw new SetupException(
          "The number of jobs must be from 1 to " + MOST_JOBS + ", not " + jobs + ".");
    }
    if (shard < 1 || shard > shards) {
      throw new SetupException(
          "There is no shard %s/%s. Shards count from 1, as in 1/3, 2/3 and 3/3."
              .formatted(shard, shards));
    }
    if (shards > runs) {
      throw new SetupException(
          "%s cannot fill %s shards. Raise the runs, or use fewer shards."
              .formatted(Words.count(runs, "run"), shards));
    }
  }

  /** All of this many runs, with seed 0. */
  public static CertifyOptions runs(int runs) {
    return new CertifyOptions(runs, 0, 1, 1, null, null, true, 1);
  }

  /** The same runs at other signal times. One seed always gives the same times. */
  public CertifyOptions withSeed(long seed) {
    return new CertifyOptions(runs, seed, shard, shards, from, until, aimed, jobs);
  }

  /** Only this part of the runs, counted from 1. The certificate comes from merging all parts. */
  public CertifyOptions withShard(int shard, int shards) {
    return new CertifyOptions(runs, seed, shard, shards, from, until, aimed, jobs);
  }

  /** Keeps the signals between these times from the start of the load. A null is worked out. */
  public CertifyOptions withWindow(@Nullable Duration from, @Nullable Duration until) {
    return new CertifyOptions(runs, seed, shard, shards, from, until, aimed, jobs);
  }

  /** Only the timed runs. The certificate then says that no step was covered. */
  public CertifyOptions withoutAiming() {
    return new CertifyOptions(runs, seed, shard, shards, from, until, false, jobs);
  }

  /** This many runs at a time. Each needs about two cores to itself. */
  public CertifyOptions withJobs(int jobs) {
    return new CertifyOptions(runs, seed, shard, shards, from, until, aimed, jobs);
  }
}
