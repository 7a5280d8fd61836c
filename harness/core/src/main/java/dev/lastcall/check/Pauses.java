package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Freeze;
import dev.lastcall.history.History;
import dev.lastcall.history.Hold;
import dev.lastcall.history.Span;
import dev.lastcall.history.Tolerances;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The times at which the harness, its dependencies or the machine were not running as they should.
 * None of that is the target's doing, so it widens the bounds of whatever is measured meanwhile.
 */
final class Pauses {

  private final Tolerances tolerances;
  private final Spans held;
  private final @Nullable Freeze freeze;
  private final @Nullable Hold hold;
  private final long hindered;
  private final long upset;

  Pauses(History history) {
    tolerances = history.tolerances();
    hold = history.hold();
    held = new Spans(history.pauses());
    freeze =
        history.freezes().stream()
            .filter(each -> each.span().to() - each.span().from() > tolerances.frozen())
            .min(Comparator.comparingLong(each -> each.span().from()))
            .orElse(null);
    hindered = Math.min(freeze == null ? NEVER : freeze.span().from(), starvedFrom());
    upset = Math.min(hindered, DriverLag.since(history));
  }

  /** The first time that a dependency was silent for long enough to set off timeouts. */
  Optional<Freeze> freeze() {
    return Optional.ofNullable(freeze);
  }

  /** How long the target had between two times. A hold's time is not the target's. */
  Bounds between(long from, long to) {
    long length = Math.max(0, to - from) - aimedHold(from, to);
    // The work that piles up behind a frozen dependency or a starved machine slows all that
    // follows.
    return new Bounds(to > hindered ? 0 : length - held.overlap(from, to), length);
  }

  /** How long something took that was still going on when it was cut off. */
  Bounds unended(long from, long cutOff) {
    return new Bounds(cutOff > hindered || starved(from, cutOff) ? 0 : NEVER, NEVER);
  }

  /** How long a task was held for an aimed stop between two times. */
  long aimedHold(long from, long to) {
    return hold == null ? 0 : hold.overlap(from, to);
  }

  /** How long the harness was held up between two times. */
  long held(long from, long to) {
    return held.overlap(from, to);
  }

  /** How many of these moments are the target's doing, where an upset load could cause them. */
  Bounds countUnderLoad(LongStream moments) {
    return count(moments, upset);
  }

  /** How many of these moments are the target's doing, where a late driver excuses none. */
  Bounds countAtAnyLoad(LongStream moments) {
    return count(moments, hindered);
  }

  private static Bounds count(LongStream moments, long excusedAfter) {
    long[] all = moments.toArray();
    return new Bounds(Arrays.stream(all).filter(at -> at <= excusedAfter).count(), all.length);
  }

  private long starvedFrom() {
    return held.stream()
        .mapToLong(Span::from)
        .filter(from -> starved(from, from + tolerances.frozen()))
        .findFirst()
        .orElse(NEVER);
  }

  private boolean starved(long from, long to) {
    return held.overlap(from, to) > tolerances.starved() * (to - from);
  }
}
