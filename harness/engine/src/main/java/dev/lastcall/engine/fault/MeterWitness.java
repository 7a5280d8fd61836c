package dev.lastcall.engine.fault;

import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.history.AppliedFault.Counter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Latency or a bandwidth limit met an unknown server's traffic if more bytes had passed at one
 * reading than at the one before, and it was on throughout.
 */
public final class MeterWitness implements Witness {
  private static final Duration READING = Duration.ofMinutes(1);

  private final LongSupplier meter;
  private final List<Injection> injections;
  private @Nullable Reading last;
  private @Nullable CompletableFuture<Reading> pending;

  /** The meter showed these bytes at some moment between the two times. */
  private record Reading(long asked, long answered, long bytes) {}

  public MeterWitness(LongSupplier meter, List<Injection> injections) {
    this.meter = meter;
    this.injections = injections;
  }

  @Override
  public void beforeLoad() {
    lastLook();
  }

  @Override
  public void watch() {
    if (pending != null && pending.isDone()) {
      awaitPending();
    }
    if (pending == null && needed()) {
      // A reading can take a second, which the other witnesses cannot wait.
      pending = Waiting.inBackground("meter", this::read);
    }
  }

  @Override
  public void lastLook() {
    awaitPending();
    if (needed()) {
      note(read());
    }
  }

  private boolean needed() {
    return injections.stream().anyMatch(Injection::needsWitness);
  }

  private void awaitPending() {
    if (pending != null) {
      Waiting.within(READING, pending).ifPresent(this::note);
      pending = null;
    }
  }

  private Reading read() {
    long asked = System.nanoTime();
    long bytes = meter.getAsLong();
    return new Reading(asked, System.nanoTime(), bytes);
  }

  private void note(Reading reading) {
    Reading before = last;
    if (before != null && reading.bytes() > before.bytes()) {
      long passed = reading.bytes - before.bytes;
      injections.forEach(
          each -> each.countIfOn(Counter.BYTES, passed, before.asked, reading.answered));
    }
    last = reading;
  }
}
