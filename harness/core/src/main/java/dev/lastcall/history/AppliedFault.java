package dev.lastcall.history;

import static dev.lastcall.history.Micros.NEVER;

import java.util.Map;
import java.util.stream.Stream;

/**
 * A fault as it really happened.
 *
 * @param began {@link Micros#NEVER} if the run ended first
 * @param counters what its witnesses counted. Each stops once it has seen traffic.
 */
public record AppliedFault(
    String target,
    String effect,
    long planned,
    long began,
    long ended,
    Map<Counter, Long> counters) {

  /** The length of the message with which a PostgreSQL or MySQL client closes its session. */
  private static final int GOODBYE_BYTES = 5;

  /** The same over Java's TLS 1.3, with the two alerts that follow it. */
  private static final int TLS_GOODBYE_BYTES = 123;

  /** What a witness counts while a fault is on. */
  public enum Counter {
    /** Calls to a stub. */
    CALLS,
    /** Statements that a database began or ended. */
    STATEMENTS,
    /** Connections that were tried. */
    CONNECTIONS,
    /** Bytes that were slowed, or whose connection was cut. */
    BYTES,
    /** Bytes that went into the proxy and never came out. */
    SWALLOWED_BYTES,
    /** The most sessions that the target had with the database. */
    SESSIONS,
    /** The most of those that may have used TLS. */
    TLS_SESSIONS,
    /** Traffic of which no more is known. */
    TRAFFIC
  }

  /** Whether any of the target's traffic met it. Idle sessions that close are not traffic. */
  public boolean touched() {
    long swallowed = count(Counter.SWALLOWED_BYTES);
    boolean goodbyes =
        (swallowed % GOODBYE_BYTES == 0 && swallowed / GOODBYE_BYTES <= count(Counter.SESSIONS))
            || (swallowed % TLS_GOODBYE_BYTES == 0
                && swallowed / TLS_GOODBYE_BYTES <= count(Counter.TLS_SESSIONS));
    return began != NEVER
        && ((swallowed > 0 && !goodbyes)
            || Stream.of(
                    Counter.CALLS,
                    Counter.STATEMENTS,
                    Counter.CONNECTIONS,
                    Counter.BYTES,
                    Counter.TRAFFIC)
                .anyMatch(counter -> count(counter) > 0));
  }

  /** Whether it was on at any moment between two times. */
  public boolean on(long from, long to) {
    return began != NEVER && began <= to && from <= ended;
  }

  private long count(Counter counter) {
    return counters.getOrDefault(counter, 0L);
  }

  /** Whether it only slows, and every call alike, so that it singles out no task. */
  public boolean slowsAllAlike() {
    return effect.matches("(delay|latency|bandwidth) [^%]*");
  }
}
