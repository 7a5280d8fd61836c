package dev.lastcall.engine.fault;

/** One source of evidence that a network fault met traffic. One thread at a time calls it. */
interface Witness {

  default void prepare() {}

  /** Called every few milliseconds while the run lasts. */
  default void watch() {}

  /** Called once, after every fault has been lifted. */
  default void conclude() {
    watch();
  }

  default void close() {}
}
