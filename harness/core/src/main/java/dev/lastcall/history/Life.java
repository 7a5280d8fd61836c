package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import org.jspecify.annotations.Nullable;

/**
 * The target from one start to its exit. What did not happen has the time {@link Micros#NEVER}.
 *
 * @param replica which replica it is, from 0. A restart keeps the number, and a replacement gets
 *     the next
 * @param artifact the digest of what was started
 * @param forwarded whether requests pass a forwarder, which hides how a connection was closed
 * @param terminating when the grace began: at the signal, or before a {@code preStop} hook
 * @param signal when the signal was about to be sent
 * @param delivered when the call that sent it returned
 * @param killed when the grace ran out, and SIGKILL was sent
 * @param exit null if it was still running at the end
 * @param failedStart why a replacement never became ready, with the end of its log
 */
public record Life(
    int replica,
    String artifact,
    boolean forwarded,
    long started,
    long ready,
    long terminating,
    long signal,
    long delivered,
    long killed,
    @Nullable Exit exit,
    ProbeEvidence probe,
    @Nullable String failedStart)
    implements Editable<Life> {

  /** Stands for a life's index where no witness shows which life it was. */
  public static final int UNKNOWN = -1;
}
