package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Span;
import dev.lastcall.scenario.Effect;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;

/**
 * Latency met a stub's traffic if a reply left while it was on. A bandwidth limit also slows
 * requests, so for it a request's arrival counts too.
 */
final class JournalWitness implements Witness {
  private static final long MILLI = 1_000_000;
  private static final long HORIZON_MILLIS = Duration.ofDays(1).toMillis();

  private final CallJournal journal;
  private final List<Injection> injections;
  private final long originNanos = System.nanoTime();
  private final Instant origin = Instant.now();

  // A bit for each millisecond, so memory does not grow with the number of calls.
  private final BitSet received = new BitSet();
  private final BitSet replied = new BitSet();

  JournalWitness(CallJournal journal, List<Injection> injections) {
    this.journal = journal;
    this.injections = injections;
  }

  @Override
  public void prepare() {
    journal.listen(
        call -> {
          mark(received, call.received());
          mark(replied, call.received().plus(call.delay()));
        });
  }

  @Override
  public void conclude() {
    journal.fetch();
    for (Injection injection : injections) {
      boolean bothWays = injection.fault().effect() instanceof Effect.Bandwidth;
      if (injection.spans().stream()
          .anyMatch(on -> anyIn(replied, on) || (bothWays && anyIn(received, on)))) {
        injection.count(AppliedFault.Counter.CALLS, 1);
      }
    }
  }

  private synchronized void mark(BitSet times, Instant time) {
    // WireMock rounds its times down to the millisecond.
    long millis = Duration.between(origin, time).toMillis() + 1;
    if (millis >= 0 && millis < HORIZON_MILLIS) {
      times.set((int) millis);
    }
  }

  private synchronized boolean anyIn(BitSet times, Span span) {
    int first = times.nextSetBit((int) ((span.from() - originNanos) / MILLI));
    return first >= 0 && first <= (span.to() - originNanos) / MILLI;
  }
}
