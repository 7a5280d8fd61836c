package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import java.util.HashMap;
import java.util.Map;

/** Writes each different stack once, within one budget. Only the sampler's thread uses it. */
final class StackWriter {
  private static final int MAX_FRAMES = 64;
  private static final int EVENT_BYTES = 40;

  /** By a hash, since the stacks themselves would take the target's memory. */
  private static final Map<Long, Integer> NUMBERS = new HashMap<>();

  private int bytesLeft;

  StackWriter(int bytes) {
    bytesLeft = bytes;
  }

  boolean isSpent() {
    return bytesLeft <= 0;
  }

  /** Charges for an event that names a stack. */
  void charge() {
    bytesLeft -= EVENT_BYTES;
  }

  /** The stack's number, which is charged for if it is new. */
  int number(StackTraceElement[] frames) {
    int depth = Math.min(frames.length, MAX_FRAMES);
    long hash = 0;
    for (int i = 0; i < depth; i++) {
      hash = Long.rotateLeft(hash ^ frames[i].hashCode(), 29) * Format.MIX;
    }
    Integer known = NUMBERS.get(hash);
    if (known != null) {
      return known;
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < depth; i++) {
      StackTraceElement frame = frames[i];
      text.append(
              new StackTraceElement(
                  frame.getClassName(),
                  frame.getMethodName(),
                  frame.getFileName(),
                  frame.getLineNumber()))
          .append('\n');
    }
    int number = NUMBERS.size();
    // The number is in the event, since memory may run out between these two steps.
    LOG.write(Format.STACK, number, text.toString());
    NUMBERS.put(hash, number);
    bytesLeft -= text.length();
    return number;
  }
}
