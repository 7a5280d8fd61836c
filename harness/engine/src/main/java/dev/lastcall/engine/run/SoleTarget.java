package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.broker.Brokers;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.probe.ProbeReader;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.history.Hold;
import dev.lastcall.history.Life;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A target with one life at a time. It is started again where that is needed to prove something.
 */
final class SoleTarget implements Lives {

  private final RunParts parts;
  private final Timeline timeline;
  private final RunClock clock;
  private final ProbeReader probe;
  private final Brokers brokers;
  private final @Nullable AimedStop aimed;
  private final LifeRecord first;
  private final List<LifeRecord> all = new ArrayList<>();

  SoleTarget(RunParts parts, Timeline timeline, Preparation before, Brokers brokers) {
    this.parts = parts;
    this.brokers = brokers;
    this.timeline = timeline;
    clock = timeline.clock();
    probe = new ProbeReader(parts.target, clock);
    Stop stop = parts.scenario.stop();
    aimed =
        parts.holder == null || stop == null || stop.aim() == null
            ? null
            : new AimedStop(parts, parts.holder, stop.aim(), clock);
    first = new LifeRecord(0, clock.at(parts.launcher.startedNanos()));
    all.add(first);
    first.ready = clock.at(before.readyNanos());
  }

  @Override
  public void drive() throws InterruptedException {
    var unused = parts.target.ended().whenComplete((ended, lost) -> parts.driver.targetGone());
    parts.driver.drive(parts.target.endpoint(), clock);
  }

  @Override
  public void stop(Stop stop, BooleanSupplier loadOver, Runnable whenSilent)
      throws InterruptedException {
    if (aimed == null) {
      new StopMoment(parts, timeline, this::gone).await(stop, loadOver);
      termination(stop, whenSilent).run(parts.driver);
      return;
    }
    aimed.await(loadOver);
    termination(stop, whenSilent).waitingLonger(aimed.begin()).run(parts.driver);
    aimed.finish();
  }

  @Override
  public @Nullable Hold hold() {
    return aimed == null ? null : aimed.hold();
  }

  @Override
  public boolean stopping() {
    return first.terminating != NEVER;
  }

  @Override
  public boolean gone() {
    return parts.exited();
  }

  @Override
  public void settle(Settling settling, List<Task> tasks) throws InterruptedException {
    Stop stop = parts.scenario.stop();
    if (stop == null) {
      settling.await(task -> true, Settling.limit(parts.scenario));
    }
    end(tasks);
    parts.collector.requireOneMatch();
    if (stop != null) {
      restartIfNeeded(stop, settling, tasks);
    }
  }

  private LifeRecord present() {
    return all.get(all.size() - 1);
  }

  /** An engine may show that the target's output has ended well before it reports the exit. */
  private Termination termination(Stop stop, Runnable whenSilent) {
    return new Termination(
        parts,
        timeline,
        stop,
        present(),
        () -> {
          whenSilent.run();
          if (parts.scenario.target().probe()) {
            probe.fetchEarly();
          }
        });
  }

  /** Reads all that the present life has left. It may still be running. */
  private void end(List<Task> tasks) throws InterruptedException {
    long until = clock.now();
    if (parts.exited()) {
      TargetProcess.Ended ended = present().end(parts, clock);
      if (brokers.any()) {
        parts.threads.perform("brokers", brokers::lifeEnded);
      }
      parts.threads.perform(
          "outcomes", () -> parts.collector.lifeEnded(ended.nanoTime(), clock, all.size() == 1));
      until = NEVER;
    }
    present().probe =
        parts.scenario.target().probe()
            ? probe.readLife(tasks, until)
            : ProbeEvidence.absent("target.probe is false");
  }

  /** Starts the target again if the scenario or the work that is left calls for it. */
  private void restartIfNeeded(Stop stop, Settling settling, List<Task> tasks)
      throws InterruptedException {
    boolean asked = stop.restart() == Stop.Restart.ALWAYS || readsStatus();
    boolean handedBack = parts.collector.anyHandedBack() || brokers.holdAny();
    if (stop.restart() == Stop.Restart.NEVER
        || !(asked || handedBack || !parts.scenario.linger().isZero())) {
      return;
    }
    // Unasked, it waits only for what the new life can know of.
    BitSet onRecord = parts.collector.onRecord();
    IntPredicate awaited = task -> asked || onRecord.get(task) || brokers.awaitedRestart(task);
    // Only once a consumer has stopped is it certain what it has left to its broker.
    if (start(handedBack)
        && (settling.await(awaited, parts.scenario.settle()) || brokers.any())
        && !parts.exited()) {
      // A repeat may still be in a queue. A clean stop lets it show.
      termination(stop, () -> {}).stopIdle();
    } else if (parts.exited() && readsStatus()) {
      throw new SetupException(
          "The target exited after the restart, so outcomes.status cannot be read.\n"
              + parts.log.cause());
    }
    end(tasks);
  }

  /**
   * A target that cannot start again has not undone what its first life showed, so that is judged.
   */
  private boolean start(boolean handedBack) throws InterruptedException {
    parts.progress.step("starting the target again");
    brokers.lifeBegins();
    all.add(new LifeRecord(0, clock.now()));
    parts.log.lifeBegins();
    parts.target.restart();
    try {
      new Readiness(parts).await(" after the restart");
    } catch (SetupException notReady) {
      parts.threads.pause(Duration.ZERO);
      if (readsStatus() || !handedBack) {
        throw notReady;
      }
      return false;
    }
    present().ready = clock.now();
    if (readsStatus()) {
      parts.setup.logInAgain(parts);
    }
    return true;
  }

  private boolean readsStatus() {
    return parts.scenario.workloads().stream()
        .anyMatch(w -> w.outcomes().source() instanceof Outcomes.Status);
  }

  @Override
  public List<Life> finish(String artifact) {
    probe.forget();
    return all.stream().map(each -> each.life(artifact, parts.target.site().forwarded())).toList();
  }
}
