package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.hold.Holder;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Hold;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Stop;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Waits until a task is held, and lets it go once the target has exited or the limit has passed.
 */
final class AimedStop {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(5);

  /** A gate must know its aim before the first task that it may hold is sent. */
  private static final long LEAD = 50_000;

  /** For a step that follows the last outcome, such as a commit. */
  private static final long AFTERMATH = 1_000_000;

  private final RunParts parts;
  private final Holder holder;
  private final Aim aim;
  private final RunClock clock;
  private volatile Hold hold;
  private long stopBegan = NEVER;
  private BooleanSupplier released = () -> true;

  AimedStop(RunParts parts, Holder holder, Aim aim, RunClock clock) {
    this.parts = parts;
    this.holder = holder;
    this.aim = aim;
    this.clock = clock;
    hold = Hold.missed(aim);
  }

  /** Returns once a task is held, or none can come any more. */
  void await(BooleanSupplier loadOver) throws InterruptedException {
    int first = Math.min(parts.aiming.firstTask(), parts.arrivals.size() - 1);
    // An engine's first copy of a file is slow.
    if (aim.step().kind() == Step.Kind.SUBMIT) {
      parts.threads.fetch("hold", holder::caught);
    }
    parts.threads.awaitUntil(clock, parts.arrivals.due(first) - LEAD, parts::exited);
    parts.threads.perform("hold", holder::aim);
    long giveUp = NEVER;
    while (!parts.exited() && clock.now() < giveUp) {
      Optional<Holder.Catch> caught = parts.threads.fetch("hold", holder::caught);
      long now = clock.now();
      if (caught.isPresent()) {
        hold =
            new Hold(
                aim, caught.get().task(), caught.get().what(), now, now + micros(limit()), true);
        parts.progress.step("holding a task at " + aim.step().spelled());
        return;
      }
      if (loadOver.getAsBoolean()) {
        giveUp =
            Math.min(giveUp, now + (mayStillCome() ? micros(parts.scenario.settle()) : AFTERMATH));
      }
      parts.threads.pause(BETWEEN_LOOKS);
    }
  }

  /** A consumer may acknowledge on a timer, long after its work. */
  private boolean mayStillCome() {
    return aim.step().kind() == Step.Kind.ACK
        || parts.collector.counts().finished() < parts.driver.answers().count(Answer.ACCEPTED);
  }

  /**
   * SIGKILL can come just before a call is written, which no held reply shows. A broker's client
   * does not wait after it publishes, so it may have gone on.
   */
  private boolean killedBeforeItsWrite() {
    Step step = aim.step();
    return parts.signal().equals("KILL")
        && !hooked()
        && step.dependency() != null
        && (step.kind() == Step.Kind.ACK
            || (step.kind() == Step.Kind.CALL
                && parts.scenario.dependency(step.dependency()).carrier() == null));
  }

  private boolean hooked() {
    Stop stop = parts.scenario.stop();
    return stop != null && stop.kubernetes() != null && stop.kubernetes().preStop() != null;
  }

  private Duration limit() {
    return Aim.limitOf(parts.scenario);
  }

  /** Call it as the stop begins. Returns how much longer the grace is for the hold's sake. */
  Duration begin() {
    stopBegan = clock.now();
    long from = stopBegan + micros(parts.target.site().signalLead());
    released =
        parts.threads.start(
            "release",
            () -> {
              if (hold.began() != NEVER && killedBeforeItsWrite()) {
                parts.threads.await(parts::exited);
                hold = hold.with(Hold::ended, clock.now());
                holder.withhold();
                return;
              }
              if (hold.began() != NEVER) {
                parts.threads.awaitUntil(clock, from + micros(limit()), parts::exited);
                hold = hold.with(Hold::ended, clock.now());
              }
              holder.release();
            });
    return hold.began() == NEVER ? Duration.ZERO : limit();
  }

  /** Call it once the target has exited, and before what it left is read. */
  void finish() throws InterruptedException {
    parts.threads.await(released);
    if (hold.began() != NEVER) {
      Hold known = parts.threads.fetch("hold", () -> holder.corrected(hold));
      // The probe cannot see a preStop hook begin the stop.
      hold = known.with(Hold::metStop, known.metStop() || (hooked() && known.ended() > stopBegan));
    }
  }

  Hold hold() {
    return hold;
  }
}
