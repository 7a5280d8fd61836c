package dev.lastcall.engine.broker;

/**
 * Takes what a broker shows of one workload. Times are {@link System#nanoTime}s by which the thing
 * had happened. A task of a trial or of another workload is ignored. Any thread may call it.
 */
public interface BrokerLog {
  /** The broker sent the message to the target, perhaps not for the first time. */
  void delivered(int task, long nanos);

  /** The broker will not deliver the message again, from this or any topic of retries. */
  void acknowledged(int task, long nanos);

  /**
   * The message was given up.
   *
   * @param where such as {@code topic "jobs-dlt"}
   */
  void deadLettered(int task, long nanos, String where);

  /** The broker took back what the target held: it left its group, or its channel was closed. */
  void consumerLeft(long nanos);

  /** The target consumes again. */
  void consumerJoined(long nanos);

  /** Lastcall did something that production would not. The sentence is shown as not checked. */
  void intervened(String how);
}
