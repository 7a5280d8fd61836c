package dev.lastcall.engine.load;

/** The clients of one life of the target. Times are on the run's clock. */
public interface Clients {
  /**
   * Takes its endpoint away at this time. As behind a Kubernetes Service, clients that keep their
   * connections alive stay with it, until it turns one away or closes one.
   */
  void withdrawAt(long time);

  /** Sends it none of the tasks that are due at this time or later. */
  void endAt(long time);
}
