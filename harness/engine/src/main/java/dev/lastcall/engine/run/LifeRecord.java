package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.history.Exit;
import dev.lastcall.history.Life;
import dev.lastcall.history.ProbeEvidence;
import org.jspecify.annotations.Nullable;

/** One life of the target, as it happens. Times are on the run's clock. */
final class LifeRecord {

  final int replica;
  final long started;
  volatile long ready = NEVER;
  volatile long terminating = NEVER;
  volatile long signal = NEVER;
  volatile long delivered = NEVER;
  volatile long killed = NEVER;
  volatile @Nullable Exit exit;
  volatile @Nullable String failedStart;
  volatile ProbeEvidence probe = ProbeEvidence.absent("the run was cut short");

  LifeRecord(int replica, long started) {
    this.replica = replica;
    this.started = started;
  }

  /** Notes how it ended, once its process has. */
  TargetProcess.Ended end(RunParts parts, RunClock clock) {
    TargetProcess.Ended ended = parts.ended();
    parts.log.lifeEnded();
    exit =
        new Exit(
            clock.at(ended.nanoTime()), ended.code(), ended.oomKilled(), parts.log.outOfMemory());
    parts.progress.step(parts.name + " exited with code " + ended.code());
    return ended;
  }

  Life life(String artifact, boolean forwarded) {
    return new Life(
        replica,
        artifact,
        forwarded,
        started,
        ready,
        terminating,
        signal,
        delivered,
        killed,
        exit,
        probe,
        failedStart);
  }
}
