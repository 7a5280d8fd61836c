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
      case Format.POOL, Format.NAMED, Format.SHUTDOWN, Format.SHUTDOWN_NOW, Format.TERMINATED ->
          change(event);
      case Format.SCHEDULED ->
          schedules.add(
              new Schedule(
                  index(event.subject()), event.text(), 0, NEVER, null, false, event.time()));
      case Format.TICKED, Format.DIED, Format.NOTICED -> tick(event);
      default -> throw new IllegalArgumentException("Unknown event " + event.type());
    }
  }

  private void change(Event event) {
    int type = event.type();
    if (type == Format.POOL && event.subject() == pools.size() - firstPool) {
      pools.add(described(event.text()));
    }
    int index = index(event.subject());
    Pool old = pools.get(index);
    Pool shape = type == Format.POOL ? described(event.text()) : old;
    pools.set(
        index,
        new Pool(
            type == Format.NAMED && !event.text().isEmpty() ? event.text() : old.name(),
            shape.kind(),
            shape.coreSize(),
            shape.maxSize(),
            shape.queueCapacity(),
            shape.policy(),
            type == Format.SHUTDOWN ? event.time() : old.shutdown(),
            type == Format.SHUTDOWN_NOW ? event.time() : old.shutdownNow(),
            type == Format.TERMINATED ? event.time() : old.terminated()));
  }

  private static Pool described(String text) {
    String[] words = text.split(" ", 5);
    Pool.Kind kind = Pool.Kind.valueOf(words[0]);
    // Virtual threads have no name by default, and an unused pool has no thread.
    String name = kind == Pool.Kind.COMMON ? "ForkJoinPool.commonPool-worker-" : "unnamed";
    int core = Integer.parseInt(words[1]);
    int max = Integer.parseInt(words[2]);
    int queue = Integer.parseInt(words[3]);
    return new Pool(name, kind, core, max, queue, words[4].intern(), NEVER, NEVER, NEVER);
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
            old.noticed() || event.type() == Format.NOTICED,
            old.scheduled()));
  }
}
