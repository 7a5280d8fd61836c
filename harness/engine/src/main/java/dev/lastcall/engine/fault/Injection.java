package dev.lastcall.engine.fault;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Span;
import dev.lastcall.scenario.Fault;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the scenario's faults, and what has become of it. Times are {@link System#nanoTime}s. */
public final class Injection {
  private final int id;
  private final Fault fault;
  private final List<Span> spans = new ArrayList<>();
  private @Nullable Long began;
  private @Nullable Long ended;
  private @Nullable Long actingSince;
  private final Map<AppliedFault.Counter, Long> counters =
      new EnumMap<>(AppliedFault.Counter.class);

  public Injection(int id, Fault fault) {
    this.id = id;
    this.fault = fault;
  }

  public int id() {
    return id;
  }

  public Fault fault() {
    return fault;
  }

  /** Notes a change, which took hold at some moment between the two times. */
  synchronized void note(FaultChange change, long asked, long done) {
    if (change.running().contains(this)) {
      began = began == null ? done : began;
    } else if (began != null && ended == null) {
      ended = done;
    }
    if (change.effects().containsKey(this)) {
      actingSince = actingSince == null ? done : actingSince;
    } else if (actingSince != null) {
      spans.add(new Span(actingSince, asked));
      actingSince = null;
    }
  }

  public synchronized boolean began() {
    return began != null;
  }

  public synchronized boolean ended() {
    return ended != null;
  }

  public synchronized boolean acting() {
    return actingSince != null;
  }

  /** When it surely had an effect, up to now. A curve has none during its steps of zero. */
  public synchronized List<Span> spans() {
    List<Span> all = new ArrayList<>(spans);
    if (actingSince != null) {
      all.add(new Span(actingSince, System.nanoTime()));
    }
    return all;
  }

  public synchronized void count(AppliedFault.Counter counter, long more) {
    counters.merge(counter, more, Long::sum);
  }

  /** Counts traffic that passed at some moment between the two times, if it was on throughout. */
  public synchronized void countIfOn(
      AppliedFault.Counter counter, long more, long earliest, long latest) {
    if (spans().stream().anyMatch(on -> on.from() <= earliest && latest <= on.to())) {
      count(counter, more);
    }
  }

  /** Whether it has an effect now, and has not been seen to meet traffic. */
  public boolean needsWitness() {
    return acting() && !touched();
  }

  /** Whether the witnesses have counted enough. */
  public synchronized boolean touched() {
    return new AppliedFault("", "", 0, 0, 0, counters).touched();
  }

  synchronized AppliedFault result(RunClock clock) {
    return new AppliedFault(
        fault.target(),
        fault.effect().describe(),
        micros(fault.at()),
        began == null ? NEVER : clock.at(began),
        ended == null ? NEVER : clock.at(ended),
        Map.copyOf(counters));
  }
}
