package dev.lastcall.engine.run;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.SetupException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** One replica's process, from its start until it is ready, and which tasks its log names. */
final class Replica {
  final int life;
  final RunParts parts;
  private final ConsumerNames consumers;

  /** The {@link System#nanoTime} of the first line with each task's id. */
  final Map<Integer, Long> named = new ConcurrentHashMap<>();

  private volatile long readyNanos;

  Replica(int life, RunParts parts, ConsumerNames consumers) {
    this.life = life;
    this.parts = parts;
    this.consumers = consumers;
    parts.log.listen(line -> parts.ids.namedIn(line).forEach(this::named));
  }

  /** Its own tasks are left out, which would be nearly all. */
  private void named(int index) {
    Task task = parts.driver.answers().get(index);
    if (task == null || !sentHere(task)) {
      named.putIfAbsent(index, System.nanoTime());
    }
  }

  Stream<Sighting> sightings(List<Task> tasks, RunClock clock) {
    return named.entrySet().stream()
        .filter(line -> line.getKey() < tasks.size() && !sentHere(tasks.get(line.getKey())))
        .map(
            line ->
                new Sighting(
                    line.getKey(), Sighting.Kind.NAMED, clock.at(line.getValue()), "", life));
  }

  private boolean sentHere(Task task) {
    return task.life() == life && !isMessage(task);
  }

  boolean isMessage(Task task) {
    return parts.scenario.workloads().get(task.workload()).submit().broker() != null;
  }

  /** Returns once it is ready, or throws a {@link SetupException} that says why it is not. */
  void start() throws InterruptedException {
    launch();
    awaitReady();
  }

  void launch() throws InterruptedException {
    consumers.expect(life);
    parts.progress.step("starting " + parts.name);
    parts.launcher.launch();
    consumers.launched(life, parts.target);
  }

  void awaitReady() throws InterruptedException {
    new Readiness(parts, inbox -> consumers.sign(life, inbox)).await("");
    wasReadyAt(System.nanoTime());
  }

  void wasReadyAt(long nanos) {
    readyNanos = nanos;
  }

  long readyNanos() {
    return readyNanos;
  }
}
