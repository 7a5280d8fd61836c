package dev.lastcall.engine.load;

import dev.lastcall.history.Task;
import java.util.Map;

/** Sends one workload's tasks, and names their answers. The driver decides only when. */
public interface Transport extends AutoCloseable {

  /**
   * Sends a task once, with no retry and without waiting. It must be ended exactly once, from any
   * thread, within the workload's timeout. Called from one thread at a time.
   */
  void send(Dispatch task);

  /** Whether its clients stay with a target whose endpoint has been taken away. */
  boolean keepsConnections();

  /** The headers that a task carries, found by name in any case. */
  Map<String, String> headers(TaskValues task);

  /** Why a trial task was not accepted, and what to change. The reply is fit to be shown. */
  String explain(Task trial, String reply);

  /** Gives up on every task that is still open. */
  @Override
  void close();
}
