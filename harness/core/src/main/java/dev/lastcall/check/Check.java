package dev.lastcall.check;

/** One promise, judged from a history alone. */
interface Check {

  String id();

  /** Whether each workload is judged by itself, rather than the run as a whole. */
  default boolean perWorkload() {
    return true;
  }

  default boolean on(Evidence evidence) {
    return true;
  }

  Result judge(Evidence evidence);
}
