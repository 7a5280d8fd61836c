package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Pool;
import dev.lastcall.history.Schedule;
import dev.lastcall.probe.log.Format;
import java.util.List;
import java.util.Objects;

/** Applies one JVM's events about pools and schedules. */
final class PoolEvents {
  private final List<Pool> pools;
  private final List<Schedule> schedules;
  private final int firstPool;
  private final int firstSchedule;

  PoolEvents(EvidenceBuilder evidence) {
    pools = evidence.pools;
    schedules = evidence.schedules;
    firstPool = pools.size();
    firstSchedule = schedules.size();
  }

  /** The index in the evidence of the pool that this JVM knows by this number. */
  int index(int number) {
    return firstPool + Objects.checkIndex(number, pools.size() - firstPool);
  }

  void accept(Event event) {
    switch (event.type()) {
      case Format.POOL -> describe(event);
      case Format.NAMED, Format.SHUTDOWN, Format.SHUTDOWN_NOW, Format.TERMINATED -> mark(event);
      case Format.SCHEDULED ->
          schedules.add(new Schedule(index(event.subject()), event.text(), 0, NEVER, null, false));
      case Format.TICKED, Format.DIED, Format.NOTICED -> tick(event);
      default -> throw new IllegalArgumentException("Unknown event " + event.type());
    }
  }

  private void describe(Event event) {
    String[] words = event.text().split(" ", 5);
    Pool.Kind kind = Pool.Kind.valueOf(words[0]);
    if (event.subject() == pools.size() - firstPool) {
      pools.add(new Pool(unnamed(kind), kind, 0, 0, 0, "", NEVER, NEVER, NEVER));
    }
    Pool old = pools.get(index(event.subject()));
    pools.set(
        index(event.subject()),
        new Pool(
            old.name(),
            kind,
            Integer.parseInt(words[1]),
            Integer.parseInt(words[2]),
            Integer.parseInt(words[3]),
            words[4].intern(),
            old.shutdown(),
            old.shutdownNow(),
            old.terminated()));
  }

  private void mark(Event event) {
    int index = index(event.subject());
    int type = event.type();
    Pool old = pools.get(index);
    pools.set(
        index,
        new Pool(
            event.text().isEmpty() ? old.name() : event.text(),
            old.kind(),
            old.coreSize(),
            old.maxSize(),
            old.queueCapacity(),
            old.policy(),
            type == Format.SHUTDOWN ? event.time() : old.shutdown(),
            type == Format.SHUTDOWN_NOW ? event.time() : old.shutdownNow(),
            type == Format.TERMINATED ? event.time() : old.terminated()));
  }

  private void tick(Event event) {
    int index =
        firstSchedule + Objects.checkIndex(event.subject(), schedules.size() - firstSchedule);
    Schedule old = schedules.get(index);
    boolean died = event.type() == Format.DIED;
    schedules.set(
        index,
        new Schedule(
            old.pool(),
            old.name(),
            old.runs() + (event.type() == Format.TICKED ? 1 : 0),
            died ? event.time() : old.died(),
            died ? event.text() : old.error(),
            old.noticed() || event.type() == Format.NOTICED));
  }

  /** Virtual threads have no name by default, and an unused pool has no thread. */
  private static String unnamed(Pool.Kind kind) {
    return kind == Pool.Kind.COMMON ? "ForkJoinPool.commonPool-worker-" : "unnamed";
  }
}
