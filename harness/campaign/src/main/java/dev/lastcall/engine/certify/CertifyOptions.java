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
 */
public record CertifyOptions(
    int runs, long seed, int shard, int shards, @Nullable Duration from, @Nullable Duration until) {
  /** The runs of {@code lastcall certify}, unless it is told. */
  public static final int DEFAULT_RUNS = 10;

  static final int MOST_RUNS = 10_000;

  /** Refuses numbers that make no sense, with a {@link SetupException}. */
  public CertifyOptions {
    if (runs < 1 || runs > MOST_RUNS) {
      throw new SetupException(
          "The number of runs must be from 1 to " + MOST_RUNS + ", not " + runs + ".");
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
    return new CertifyOptions(runs, 0, 1, 1, null, null);
  }

  /** The same runs at other signal times. One seed always gives the same times. */
  public CertifyOptions withSeed(long seed) {
    return new CertifyOptions(runs, seed, shard, shards, from, until);
  }

  /** Only this part of the runs, counted from 1. The certificate comes from merging all parts. */
  public CertifyOptions withShard(int shard, int shards) {
    return new CertifyOptions(runs, seed, shard, shards, from, until);
  }

  /** Keeps the signals between these times from the start of the load. A null is worked out. */
  public CertifyOptions withWindow(@Nullable Duration from, @Nullable Duration until) {
    return new CertifyOptions(runs, seed, shard, shards, from, until);
  }
}
