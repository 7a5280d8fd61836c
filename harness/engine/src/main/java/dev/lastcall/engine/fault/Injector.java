package dev.lastcall.engine.fault;

/** Injects the faults of one layer into one dependency, and finds out which met traffic. */
interface Injector {

  /** Does whatever is slow the first time, with no effect that the target could notice. */
  void prepare();

  /** Does the slow part of the next change. Running the result makes it, in few quick calls. */
  Runnable ready(Change change);

  /** Called once the faults that start at zero are on, if there are any. */
  default void beforeLoad() {}

  /** Gathers evidence and tidies up. Called every few milliseconds, beside the changes. */
  void watch();

  /** Lifts every fault, gathers the last evidence and lets go of what it holds. */
  void finish(Runnable lift);
}
