package dev.lastcall.engine.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.probe.log.Format;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;

/** Writes an event file by the format's description, with times of a test's choosing. */
final class HandWrittenEvents {
  private final ByteBuffer bytes = ByteBuffer.allocate(1 << 16);

  /** A JVM whose clock shows the run's zero this many microseconds late. */
  HandWrittenEvents(RunClock clock, long skew) {
    bytes.putLong(Format.MAGIC);
    bytes.putLong(ChronoUnit.MICROS.between(Instant.EPOCH, clock.origin()) + skew);
    bytes.position(Format.HEADER_BYTES);
  }

  HandWrittenEvents add(long time, int type, int subject, int detail, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    bytes.putLong((long) type << 56 | (long) utf8.length << Format.TIME_BITS | time);
    bytes.putInt(subject).putInt(detail).put(Arrays.copyOf(utf8, (utf8.length + 7) & -8));
    return this;
  }

  HandWrittenEvents add(long time, int type, int subject) {
    return add(time, type, subject, 0, "");
  }

  HandWrittenEvents pool() {
    return add(0, Format.POOL, 0, 0, "THREAD_POOL 1 1 5 AbortPolicy");
  }

  HandWrittenEvents submit(long time, int task) {
    return add(time, Format.SUBMITTED, 0, task, "");
  }

  HandWrittenEvents droppedAt(long time) {
    bytes.putLong(Format.DROPPED_AT, time + 1);
    return this;
  }

  byte[] bytes() {
    return seal(Arrays.copyOf(bytes.array(), bytes.position()));
  }

  /** Gives a file the length and checksum that fit what is in it. */
  static byte[] seal(byte[] file) {
    ByteBuffer words = ByteBuffer.wrap(file);
    long sum = Long.rotateLeft(words.getLong(8), 29) * Format.MIX;
    for (int at = Format.HEADER_BYTES; at < file.length; at += Long.BYTES) {
      sum = Long.rotateLeft(sum ^ words.getLong(at), 29) * Format.MIX;
    }
    words.putLong(Format.COMMIT_AT, (long) file.length << 32 | sum >>> 32);
    return file;
  }
}
