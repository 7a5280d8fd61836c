package dev.lastcall.engine.compare;

import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.Words;

/** A figure that varies from run to run, and by how much it may. */
enum Measure {
  LOSSES("lost tasks"),
  REJECTIONS("rejections before the signal"),
  TIME_TO_EXIT("time to exit");

  final String label;

  Measure(String label) {
    this.label = label;
  }

  boolean isIn(MeasuredRun run) {
    return this != TIME_TO_EXIT || run.budget() != null;
  }

  Difference between(MeasuredRun older, MeasuredRun newer) {
    return switch (this) {
      case LOSSES ->
          new Difference(
              older.lost(), newer.lost(), 1 + 0.1 * older.lost(), 5 + 0.5 * older.lost());
      case REJECTIONS -> {
        // No two signals come at quite the same time, so only the tasks before both are counted.
        int tasks = Math.min(older.offered(), newer.offered());
        int rejected = older.rejectedOf(tasks);
        // What varies with the machine is how many tasks the target gets through.
        int taken = tasks - rejected;
        yield new Difference(rejected, newer.rejectedOf(tasks), 2 + 0.05 * taken, 5 + 0.15 * taken);
      }
      case TIME_TO_EXIT -> {
        long used = requireNonNull(older.budget()).used();
        long held = Math.max(older.heldUp(), newer.heldUp());
        // At its exit a JVM waits up to 300 ms for a thread in native code, or not at all.
        yield new Difference(
            used,
            requireNonNull(newer.budget()).used(),
            100_000 + 0.1 * used + held,
            500_000 + 0.25 * used + held);
      }
    };
  }

  String words(long amount) {
    return this == TIME_TO_EXIT ? Words.time(amount) : Words.count(amount, "task");
  }
}
