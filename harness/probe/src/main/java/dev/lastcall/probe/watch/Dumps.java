package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Dumps every thread again and again after the signal, since SIGKILL gives no warning. */
final class Dumps {
  private static final long INTERVAL = 200_000_000;
  private static final int MAX_THREADS = 1000;

  private record Row(int kind, int job, int stack, String name) implements Comparable<Row> {
    @Override
    public int compareTo(Row other) {
      return kind != other.kind ? kind - other.kind : name.compareTo(other.name);
    }
  }

  private final StackWriter hooks = new StackWriter(2 << 20);
  private final StackWriter others = new StackWriter(16 << 20);
  private long due = INTERVAL;
  private long lastHash;

  void tick(long now) {
    long elapsed = JvmVitals.sinceSignal(now);
    if (elapsed < due || hooks.isSpent()) {
      return;
    }
    due = elapsed + INTERVAL;
    List<Row> rows = rows();
    long hash = 0;
    for (Row row : rows) {
      long word = (long) (row.stack ^ row.name.hashCode()) << 32 ^ row.job;
      hash = Long.rotateLeft(hash ^ word, 29) * Format.MIX;
    }
    if (hash != lastHash) {
      for (Row row : rows) {
        budget(row.kind).charge();
        LOG.write(Format.DUMPED, row.job, row.stack << Format.TAG_BITS | row.kind, row.name);
      }
    }
    lastHash = hash;
    if (!rows.isEmpty()) {
      hooks.charge();
      LOG.write(Format.DUMP_ENDED, 0);
    }
  }

  private List<Row> rows() {
    Map<Thread, StackTraceElement[]> threads = new HashMap<>(Thread.getAllStackTraces());
    // That leaves out virtual threads.
    for (Context context : Context.ALL.values()) {
      if (!threads.containsKey(context.thread)
          && (threads.size() < MAX_THREADS || JvmVitals.isHook(context.thread))) {
        threads.put(context.thread, context.thread.getStackTrace());
      }
    }
    threads.remove(Thread.currentThread());
    List<Row> rows = new ArrayList<>();
    for (var entry : threads.entrySet()) {
      Thread thread = entry.getKey();
      StackTraceElement[] frames = entry.getValue();
      int kind = kind(thread, frames);
      if (frames.length > 0 && !budget(kind).isSpent()) {
        rows.add(new Row(kind, job(thread), budget(kind).number(frames), thread.getName()));
      }
    }
    Collections.sort(rows);
    return rows.subList(0, Math.min(rows.size(), MAX_THREADS));
  }

  private StackWriter budget(int kind) {
    return kind == Format.HOOK_THREAD ? hooks : others;
  }

  private static int job(Thread thread) {
    Context context = Context.ALL.get(thread);
    WatchedJob job = context == null ? null : context.job();
    return job == null ? Format.NO_JOB : job.submit();
  }

  /** The JVM's own handler of a signal only waits for the hooks, so it is not one of them. */
  private static int kind(Thread thread, StackTraceElement[] frames) {
    boolean hook = JvmVitals.isHook(thread);
    for (int i = 0; hook && i < frames.length; i++) {
      hook = !frames[i].getClassName().startsWith("java.lang.Terminator");
    }
    if (hook) {
      return Format.HOOK_THREAD;
    }
    return thread.isDaemon() ? Format.DAEMON_THREAD : Format.USER_THREAD;
  }
}
