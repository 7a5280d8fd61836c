package dev.lastcall.engine.fault;

/** One source of evidence that a network fault met traffic. One thread at a time calls it. */
interface Witness {

  default void prepare() {}

  /** Called once the faults that start at zero are on, if there are any. */
  default void beforeLoad() {
    watch();
  }

  /** Called every few milliseconds while the run lasts. */
  default void watch() {}

  /** Called once, before the faults that are still on are lifted. */
  default void lastLook() {
    watch();
  }

  /** Called once, after every fault has been lifted. */
  default void conclude() {
    watch();
  }

  default void close() {}
}
