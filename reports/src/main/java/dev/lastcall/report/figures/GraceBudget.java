package dev.lastcall.report.figures;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.check.LifePart;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the target spent its grace. The steps follow one another and add up to {@code used}.
 *
 * @param life the index of the life that was stopped
 * @param began when the grace began
 * @param used from then to the exit, or to the end of the evidence if there was none
 * @param exited whether the target ended without SIGKILL at the end of the grace
 */
public record GraceBudget(
    int life, long began, long grace, long used, boolean exited, List<Step> steps) {

  /** One step of the shutdown. */
  public record Step(String name, long length) {}

  /** The budget, if the target was told to stop while it was alive. */
  static Optional<GraceBudget> of(LifePart part, List<Pool> pools) {
    History history = part.history();
    Plan.Ending stop = history.plan().stop();
    long signal = history.firstLife().signal();
    long began = Math.min(history.firstLife().terminating(), signal);
    Exit exit = history.firstLife().exit();
    if (stop == null || began == NEVER || (exit != null && exit.at() < began)) {
      return Optional.empty();
    }
    long killed = history.firstLife().killed();
    long grace = micros(stop.grace());
    long end = exit != null ? exit.at() : Math.min(history.timeOf(Mark.Kind.ENDED), began + grace);
    Steps steps = new Steps(began, end);
    // Without a hook the two marks are still a moment apart.
    if (stop.traffic() != null) {
      steps.until(signal, "preStop");
    }
    long closed = pools.stream().mapToLong(Pool::closed).min().orElse(NEVER);
    if (closed == NEVER) {
      steps.until(end, "stopping");
    } else {
      long forced = pools.stream().mapToLong(Pool::shutdownNow).min().orElse(NEVER);
      long terminated = pools.stream().mapToLong(Pool::terminated).max().orElse(NEVER);
      steps.until(closed, "intake closing");
      steps.until(Math.min(forced, terminated), "drain");
      steps.until(terminated, "interrupt");
      steps.until(end, "exit");
    }
    return Optional.of(
        new GraceBudget(
            part.life(),
            began,
            grace,
            steps.reached - began,
            exit != null && killed == NEVER,
            steps.taken));
  }

  /** What was left of the grace at the exit. */
  public long margin() {
    return exited ? Math.max(0, grace - used) : 0;
  }

  /** The whole budget in a line. */
  public String describe() {
    Stream<String> spent =
        steps.stream().map(step -> step.name() + " " + Words.time(step.length()));
    String left = exited ? "margin " + Words.time(margin()) : "no margin";
    return Stream.concat(spent, Stream.of(left))
        .collect(Collectors.joining(", ", "grace " + Words.time(grace) + ": ", ""));
  }

  private static final class Steps {
    private final List<Step> taken = new ArrayList<>();
    private final long end;
    private long reached;

    Steps(long began, long end) {
      this.reached = began;
      this.end = end;
    }

    void until(long time, String name) {
      long to = Math.min(time, end);
      if (to > reached) {
        taken.add(new Step(name, to - reached));
        reached = to;
      }
    }
  }
}
