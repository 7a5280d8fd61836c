package dev.lastcall.bench;

import dev.lastcall.engine.broker.Brokers;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.WarmUp;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** The highest open-loop rate that a transport holds, beside its client library in a bare loop. */
final class TransportRate {
  static final int SECONDS = Integer.getInteger("seconds", 5);
  private static final double LAG_LIMIT_MILLIS = 10;
  private static final double ANSWER_LIMIT_MILLIS = 500;
  private static final double[] SHARES = {0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 1};

  private TransportRate() {}

  /** Sends one task with the library alone, and later tells whether it succeeded. */
  interface Bare {
    void send(Consumer<Boolean> done) throws Exception;
  }

  /** Tells whether Lastcall holds this many tasks a second. */
  interface Attempt {
    boolean holds(int rate) throws Exception;
  }

  /** Successes a second with so many tasks open, in the best of three rounds. */
  static double closedLoop(int open, Bare bare) throws Exception {
    double best = 0;
    for (int round = 0; round < 3; round++) {
      var room = new Semaphore(open);
      var successes = new AtomicInteger();
      long start = System.nanoTime();
      while (Workshop.secondsSince(start) < SECONDS) {
        await(room, 1);
        bare.send(
            succeeded -> {
              successes.addAndGet(succeeded ? 1 : 0);
              room.release();
            });
      }
      await(room, open);
      best = Math.max(best, successes.get() / Workshop.secondsSince(start));
    }
    return best;
  }

  private static void await(Semaphore room, int tasks) throws InterruptedException {
    if (!room.tryAcquire(tasks, 1, TimeUnit.MINUTES)) {
      throw new IllegalStateException("The library left a task open for a minute");
    }
  }

  /** Climbs towards the bare loop's rate until two attempts in a row miss, and prints both. */
  static void climb(String library, double bare, Attempt attempt) throws Exception {
    Workshop.say("closed loop: %s %.0f/s", library, bare);
    int held = 0;
    for (int step = 0, misses = 0; step < SHARES.length && misses < 2; step++) {
      int rate = (int) Math.ceil(bare * SHARES[step]);
      boolean holds = attempt.holds(rate);
      held = holds ? rate : held;
      misses = holds ? 0 : misses + 1;
    }
    Workshop.say("held: Lastcall %d/s, which is %.2f of %s", held, held / bare, library);
  }

  /** A scenario at this rate. The keys are all but its target and load. */
  static Scenario scenario(Workshop workshop, String keys, int rate) throws IOException {
    String text = "target: {command: [unused]}\nload: [{rate: %s/s, for: %ss}]\n%s";
    return ScenarioReader.read(workshop.write("rate.yaml", text.formatted(rate, SECONDS, keys)));
  }

  /** Whether the load is sent on time, and each task is accepted soon. */
  static boolean holds(Scenario scenario, Wiring wiring, Endpoint to) throws Exception {
    List<Task> tasks = drive(scenario.workloads(), wiring, to);
    long missed = tasks.stream().filter(task -> task.answer() != Answer.ACCEPTED).count();
    double lag = p99(tasks, Task::sent);
    double answered = p99(tasks, Task::answered);
    Workshop.say(
        "  Lastcall at %d/s: p99 lag %.1f ms, answered in %.1f ms, %d not accepted",
        tasks.size() / SECONDS, lag, answered, missed);
    return missed == 0 && lag < LAG_LIMIT_MILLIS && answered < ANSWER_LIMIT_MILLIS;
  }

  private static double p99(List<Task> tasks, ToLongFunction<Task> time) {
    return Workshop.percentile(
        0.99, tasks.stream().mapToDouble(task -> (time.applyAsLong(task) - task.due()) / 1e3));
  }

  private static List<Task> drive(List<Workload> workloads, Wiring wiring, Endpoint to)
      throws Exception {
    Workload only = workloads.get(0);
    var arrivals = new Arrivals(workloads);
    WarmUp.transports(workloads, arrivals);
    try (Transport transport = TransportKind.of(only.submit()).open(only, wiring)) {
      var ids = new TaskIds(arrivals, workloads);
      var driver = new Driver(workloads, arrivals, ids, List.of(transport));
      if (only.submit().broker() == null) {
        var unused = driver.trial(to, 0, 0).join();
      }
      RunClock clock = RunClock.startingIn(Duration.ofMillis(200));
      var driving = new AtomicBoolean(true);
      var watcher = watch(new Brokers(workloads, arrivals, driver, clock), driving);
      try {
        driver.drive(to, clock);
        driver.awaitAnswers();
      } finally {
        driving.set(false);
      }
      watcher.join();
      return driver.tasks(clock.now());
    }
  }

  /** A run pays for watching its brokers, so the benchmark does too. */
  private static CompletableFuture<Boolean> watch(Brokers brokers, AtomicBoolean driving)
      throws Exception {
    brokers.watch();
    return Waiting.inBackground(
        "brokers",
        () -> {
          for (; driving.get(); Thread.sleep(50)) {
            brokers.watch();
          }
          return true;
        });
  }
}
