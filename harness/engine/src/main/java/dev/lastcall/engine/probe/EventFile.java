package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.probe.log.Format;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A local copy of one JVM's events, since they are read once for the clock and once for facts. */
final class EventFile {
  private static final String TRUNCATED = "the probe's event file is truncated";
  private static final String CORRUPT = "the probe's event file is corrupt";

  private static final long TIME = (1L << Format.TIME_BITS) - 1;

  private final Path copy;
  private final ByteBuffer header = ByteBuffer.allocate(Format.HEADER_BYTES);
  private long copied;
  private long checksum;
  private @Nullable String fault;

  EventFile() throws IOException {
    copy = Files.createTempFile("lastcall-probe-", ".events");
  }

  void fetch(InputStream in, TargetProcess target, String path) throws IOException {
    fault = copy(in, target, path);
  }

  /**
   * Hands over the events up to a time, and says why they are incomplete if they are.
   *
   * @param origin the target's wall clock at the run's zero, in microseconds
   */
  Optional<String> replay(long origin, long until, Consumer<Event> consumer) throws IOException {
    long start = header.getLong(8) - origin;
    try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(copy)))) {
      for (long at = 0; at < copied; ) {
        long head = in.readLong();
        long body = in.readLong();
        long time = start + (head & TIME);
        if (time > until) {
          return Optional.ofNullable(fault);
        }
        int length = (int) (head >>> Format.TIME_BITS) & Format.MAX_TEXT;
        byte[] text = new byte[(length + 7) & -8];
        in.readFully(text);
        at += 2L * Long.BYTES + text.length;
        String decoded = length == 0 ? "" : new String(text, 0, length, UTF_8);
        consumer.accept(
            new Event((int) (head >>> 56), time, (int) (body >> 32), (int) body, decoded));
      }
    } catch (EOFException | IllegalArgumentException | IndexOutOfBoundsException e) {
      return Optional.of(fault == null ? CORRUPT : fault);
    }
    long dropped = header.getLong(Format.DROPPED_AT);
    if (fault == null && dropped != 0 && start + dropped - 1 <= until) {
      return Optional.of(
          "the probe dropped events: the target's disk or memory ran out, or the event file"
              + " reached 1 GB");
    }
    return Optional.ofNullable(fault);
  }

  /** When the JVM first ran out of memory, if that was by this time. */
  long outOfMemory(long origin, long until) {
    long mark = header.getLong(Format.OUT_OF_MEMORY_AT) & TIME;
    long time = header.getLong(8) - origin + mark - 1;
    return mark > 0 && time <= until && !CORRUPT.equals(fault) ? time : NEVER;
  }

  void delete() {
    // A leftover temporary file is no reason to lose the evidence.
    var unused = copy.toFile().delete();
  }

  private @Nullable String copy(InputStream in, TargetProcess target, String path)
      throws IOException {
    if (in.readNBytes(header.array(), 0, Format.HEADER_BYTES) < Format.HEADER_BYTES) {
      return TRUNCATED + ", as if the target's disk were full";
    }
    long commit = header.getLong(Format.COMMIT_AT);
    long length = (commit >>> 32) - Format.HEADER_BYTES;
    long outOfMemory = header.getLong(Format.OUT_OF_MEMORY_AT);
    if (header.getLong(0) != Format.MAGIC
        || (((outOfMemory & TIME) * Format.MIX) & ~TIME) != (outOfMemory & ~TIME)
        || length < 0
        || length > Format.MAX_BYTES
        || length % Long.BYTES != 0) {
      return CORRUPT;
    }
    mix(header.getLong(8));
    append(in, length);
    if (copied < length) {
      // A live file may have grown between the runtime's look at its size and at its header.
      try (InputStream rest =
          target.read(path, Format.HEADER_BYTES + copied).orElseGet(InputStream::nullInputStream)) {
        append(rest, length);
      }
    }
    if (copied < length) {
      return TRUNCATED;
    }
    if ((int) (checksum >>> 32) != (int) commit) {
      copied = 0;
      return CORRUPT;
    }
    return null;
  }

  private void append(InputStream in, long length) throws IOException {
    ByteBuffer block = ByteBuffer.allocate(1 << 16);
    try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.APPEND)) {
      int read;
      do {
        int wanted = (int) Math.min(block.capacity(), length - copied);
        read = in.readNBytes(block.array(), 0, wanted) & -Long.BYTES;
        for (int at = 0; at < read; at += Long.BYTES) {
          mix(block.getLong(at));
        }
        out.write(block.array(), 0, read);
        copied += read;
      } while (read == block.capacity());
    }
  }

  private void mix(long word) {
    checksum = Long.rotateLeft(checksum ^ word, 29) * Format.MIX;
  }
}
