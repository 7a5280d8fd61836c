package dev.lastcall.scenario;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A point in a task's life at which it can be held while the target is stopped.
 *
 * @param dependency null for a hand-off to a pool
 * @param nth which of the task's steps of this kind, from 1
 */
public record Step(Kind kind, @Nullable String dependency, int nth) {
  /** Just before a task's first hand-off to a pool. */
  public static final Step SUBMIT = new Step(Kind.SUBMIT, null, 1);

  private static final Pattern SPELLED =
      Pattern.compile("(?:submit|(call|reply|ack):([^:]+))(?::([1-9]\\d{0,5}))?");

  /** What the task is about to do, or to hear. */
  public enum Kind {
    /** It is about to hand its work to a pool, a thread or a queue. */
    SUBMIT,
    /** It has asked, and the dependency has not acted. */
    CALL,
    /** The dependency has acted, and the task has not heard. */
    REPLY,
    /** The consumer has acknowledged, and the broker has not heard. */
    ACK
  }

  /** The task has asked this dependency, which has not acted. */
  public static Step call(String dependency) {
    return new Step(Kind.CALL, dependency, 1);
  }

  /** This dependency has acted, and the task has not heard. */
  public static Step reply(String dependency) {
    return new Step(Kind.REPLY, dependency, 1);
  }

  /** An acknowledgement is on its way to this broker. */
  public static Step ack(String broker) {
    return new Step(Kind.ACK, broker, 1);
  }

  /** A later step of the same kind, counted from 1. */
  public Step nth(int number) {
    return new Step(kind, dependency, number);
  }

  /** Reads what {@link #spelled} writes, or throws a {@link SetupException}. */
  public static Step parse(String text) {
    Matcher step = SPELLED.matcher(text);
    if (!step.matches()) {
      throw new SetupException(
          Spelling.quote(text)
              + " is not a step. Write submit, call:DEPENDENCY, reply:DEPENDENCY or ack:BROKER,"
              + " and add :2 for the second.");
    }
    return new Step(
        step.group(1) == null ? Kind.SUBMIT : Kind.valueOf(step.group(1).toUpperCase(Locale.ROOT)),
        step.group(2),
        Integer.parseInt(Objects.requireNonNullElse(step.group(3), "1")));
  }

  /** As the command takes it, such as "submit" or "reply:db:2". */
  public String spelled() {
    return Words.of(kind)
        + (dependency == null ? "" : ":" + dependency)
        + (nth == 1 ? "" : ":" + nth);
  }
}
