package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import org.jspecify.annotations.Nullable;

/**
 * The target from one start to its exit. What did not happen has the time {@link Micros#NEVER}.
 *
 * @param replica which of the target's replicas it is a life of, from 0
 * @param artifact the digest of what was started
 * @param forwarded whether requests pass a forwarder, which hides how a connection was closed
 * @param terminating when the grace began: at the signal, or before a {@code preStop} hook
 * @param signal when the signal was about to be sent
 * @param delivered when the call that sent it returned
 * @param killed when the grace ran out, and SIGKILL was sent
 * @param exit null if it was still running at the end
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
    ProbeEvidence probe)
    implements Editable<Life> {}
