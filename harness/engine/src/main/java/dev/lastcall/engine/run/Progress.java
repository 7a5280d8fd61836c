package dev.lastcall.engine.run;

/** Hears how a run is going. Called from the run's threads. */
public interface Progress {
  /** Says nothing. */
  Progress SILENT = new Progress() {};

  /** A step has begun, or something has happened. */
  default void step(String what) {}

  /** The counts so far, several times a second. Each replaces the last. */
  default void counts(String line) {}
}
