package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Exit;
import dev.lastcall.history.Life;
import dev.lastcall.history.ProbeEvidence;
import org.jspecify.annotations.Nullable;

/** One life of the target, as it happens. Times are on the run's clock. */
final class LifeRecord {

  final long started;
  volatile long ready = NEVER;
  volatile long terminating = NEVER;
  volatile long signal = NEVER;
  volatile long delivered = NEVER;
  volatile long killed = NEVER;
  volatile @Nullable Exit exit;
  volatile ProbeEvidence probe = ProbeEvidence.absent("the run was cut short");

  LifeRecord(long started) {
    this.started = started;
  }

  Life life(String artifact, boolean forwarded) {
    return new Life(
        0,
        artifact,
        forwarded,
        started,
        ready,
        terminating,
        signal,
        delivered,
        killed,
        exit, probe, null);
  }
}
