package dev.lastcall.scenario;

import java.time.Duration;

/** The most that a scenario may ask for. Input past a limit is refused before anything starts. */
public final class Limits {
  /** The size of a scenario, a manifest or a body file. */
  public static final int FILE_MEGABYTES = 8;

  /** How deep YAML may nest. */
  public static final int NESTING = 100;

  /** YAML aliases in a file. */
  public static final int ALIASES = 1_000;

  /** Keys and values in a YAML file, with each alias counted as all that it stands for. */
  public static final int VALUES = 500_000;

  /** Tasks a second in one phase. */
  public static final int RATE = 500_000;

  /** Tasks in a run. */
  public static final int TASKS = 5_000_000;

  /** Replicas of the target. A rollout starts as many again. */
  public static final int REPLICAS = 10;

  /** Any one time, and the whole load. */
  public static final Duration TIME = Duration.ofDays(1);

  private Limits() {}
}
