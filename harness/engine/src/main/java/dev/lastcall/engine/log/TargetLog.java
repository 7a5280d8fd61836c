package dev.lastcall.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.history.Life;
import dev.lastcall.report.write.WholeFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The target's output. Listeners see every line; what is kept is bounded: the start, the lines on
 * either side of the signal, and the end.
 */
public final class TargetLog extends OutputStream {
  public static final String FILE_NAME = "target.log";

  private static final int LINE_LIMIT = 64 * 1024;
  private static final int PART_LIMIT = 4 << 20;
  private static final int TAIL_LINES = 25;
  private static final List<String> OUT_OF_MEMORY =
      List.of(
          "java.lang.OutOfMemoryError", "JavaScript heap out of memory", "runtime: out of memory");

  private final Secrets secrets;
  private final List<ObjIntConsumer<String>> listeners = new CopyOnWriteArrayList<>();
  private final @Nullable TargetLog whole;
  private final int life;
  private final ByteArrayOutputStream partial = new ByteArrayOutputStream();
  private final Deque<LogLine> kept = new ArrayDeque<>();
  private final Deque<LogLine> recent = new ArrayDeque<>();
  private long recentSize;
  private long toKeep = PART_LIMIT;
  private long lines;
  private long firstOfLife;
  private boolean overlong;
  private boolean outOfMemory;
  private volatile @Nullable LiveLog live;

  public TargetLog(Secrets secrets) {
    this(secrets, null, Life.UNKNOWN);
  }

  private TargetLog(Secrets secrets, @Nullable TargetLog whole, int life) {
    this.secrets = secrets;
    this.whole = whole;
    this.life = life;
  }

  /** The output of one replica. This log keeps its lines too, and its listeners hear them. */
  public TargetLog ofReplica(int life) {
    return new TargetLog(secrets, this, life);
  }

  public void listen(Consumer<String> listener) {
    listeners.add((line, from) -> listener.accept(line));
  }

  /** Hears each line, with the replica that wrote it or {@link Life#UNKNOWN}. */
  public void listenToEach(ObjIntConsumer<String> listener) {
    listeners.add(listener);
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    int start = offset;
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] == '\n') {
        append(bytes, start, i - start);
        endLine();
        start = i + 1;
      }
    }
    append(bytes, start, offset + length - start);
  }

  private void append(byte[] bytes, int offset, int length) {
    int room = LINE_LIMIT - partial.size();
    overlong |= length > room;
    partial.write(bytes, offset, Math.min(room, length));
  }

  private void endLine() {
    String text = partial.toString(UTF_8).stripTrailing();
    tell(text, life);
    if (whole != null) {
      whole.tell(text, life);
    }
    outOfMemory = outOfMemory || OUT_OF_MEMORY.stream().anyMatch(text::contains);
    keep(text, overlong);
  }

  private synchronized void tell(String text, int from) {
    listeners.forEach(listener -> listener.accept(text, from));
  }

  private synchronized void keep(String text, boolean cut) {
    if (whole != null) {
      whole.keep("[replica " + (life + 1) + "] " + text, cut);
    }
    LogLine line = new LogLine(lines++, System.nanoTime(), text, cut);
    partial.reset();
    overlong = false;
    if (toKeep > 0) {
      toKeep -= line.size();
      kept.add(line);
      return;
    }
    recent.add(line);
    recentSize += line.size();
    while (recentSize > PART_LIMIT) {
      recentSize -= recent.remove().size();
    }
  }

  /** Keeps an unfinished last line, which may be half of an id or a secret, from the listeners. */
  public synchronized void lifeEnded() {
    if (partial.size() > 0) {
      keep(partial.toString(UTF_8).stripTrailing(), true);
    }
  }

  /** Says that what follows is another life's. */
  public synchronized void lifeBegins() {
    lifeEnded();
    firstOfLife = lines;
  }

  public Cursor cursor() {
    return new Cursor();
  }

  /** Reads the present life's lines, not yet redacted, from its first. */
  public final class Cursor {
    private long next;

    /** The lines since the last call, and the one that is still being written. */
    public List<String> next() {
      synchronized (TargetLog.this) {
        List<LogLine> whole = latest(Math.max(next, firstOfLife), Long.MAX_VALUE);
        next = lines;
        return Stream.concat(whole.stream().map(LogLine::text), Stream.of(partial.toString(UTF_8)))
            .toList();
      }
    }
  }

  /** Keeps the lines just before and after this moment, however many follow. */
  public synchronized void keepAroundNow() {
    if (whole != null) {
      whole.keepAroundNow();
    }
    kept.addAll(recent);
    recent.clear();
    recentSize = 0;
    toKeep = PART_LIMIT;
  }

  public synchronized boolean outOfMemory() {
    return outOfMemory;
  }

  /** The last lines, as a paragraph for an error message. */
  public synchronized String tail() {
    lifeEnded();
    int count = kept.size() + recent.size();
    return count == 0
        ? "The target logged nothing."
        : Stream.concat(kept.stream(), recent.stream())
            .skip(Math.max(0, count - TAIL_LINES))
            .map(line -> line.redacted(secrets))
            .map(text -> "  | " + text.substring(0, Math.min(text.length(), 300)))
            .map(text -> text.replaceAll("[\\p{Cc}&&[^\\t]]", "?"))
            .collect(Collectors.joining("\n", "The end of the target's log:\n", ""));
  }

  /** Why the present life did not start, as far as its log says, and where the whole log is. */
  public String cause() {
    lifeEnded();
    LiveLog now = whole != null ? whole.live : live;
    return RootCause.in(ofThisLife(), secrets)
        + (now == null ? "" : "\nThe whole log: " + now.file().toAbsolutePath());
  }

  private synchronized List<LogLine> ofThisLife() {
    return latest(firstOfLife, PART_LIMIT);
  }

  /** Writes the lines to this file as they come, until the result is closed or the log is saved. */
  public AutoCloseable follow(Path file) {
    LiveLog started = new LiveLog(this, secrets, file);
    live = started;
    started.start();
    return started;
  }

  /** Gives the file that is being followed the run's clock. */
  public void loadBegins(RunClock clock) {
    LiveLog now = live;
    if (now != null) {
      now.loadBegins(clock);
    }
  }

  /**
   * Writes what is kept, each line after the seconds on the run's clock at which it came. If that
   * fails, the file keeps the lines that had reached it.
   */
  public void save(Path file, RunClock clock) throws IOException {
    lifeEnded();
    LiveLog now = live;
    if (now != null) {
      now.close();
    }
    List<LogLine> all = latest(0, Long.MAX_VALUE);
    WholeFile.write(
        file, out -> LogLine.write(all, 0, clock, secrets, new OutputStreamWriter(out, UTF_8)));
  }

  /** The last kept lines from this number on, up to about this size. */
  synchronized List<LogLine> latest(long from, long size) {
    Deque<LogLine> latest = new ArrayDeque<>();
    long room = size;
    for (Deque<LogLine> part : List.of(recent, kept)) {
      for (Iterator<LogLine> back = part.descendingIterator(); room > 0 && back.hasNext(); ) {
        LogLine line = back.next();
        if (line.number() < from) {
          break;
        }
        latest.push(line);
        room -= line.size();
      }
    }
    return List.copyOf(latest);
  }

  /** The first lines and the last, each up to about this size. */
  synchronized List<LogLine> startAndEnd(long size) {
    List<LogLine> both = new ArrayList<>();
    long room = size;
    for (Iterator<LogLine> first = kept.iterator(); room > 0 && first.hasNext(); ) {
      LogLine line = first.next();
      both.add(line);
      room -= line.size();
    }
    both.addAll(latest(both.isEmpty() ? 0 : both.get(both.size() - 1).number() + 1, size));
    return both;
  }
}
