package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.report.page.TimelineEvent.clock;

import dev.lastcall.check.LifePart;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Life;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.PoolUse;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** Threads that were stuck at the same frames. */
record StuckWork(List<Worker> workers, List<Frame> frames) {

  /** A thread, with its task and its job's times in a line. */
  record Worker(String thread, String story) {}

  /** A line of a stack. {@code platform} is true of the JDK's and the usual libraries'. */
  record Frame(String text, boolean platform) {}

  /** The stacks that findings name, and those of tasks that were still running at the exit. */
  static List<StuckWork> of(Figures run) {
    Set<StackSample> stacks = new LinkedHashSet<>();
    run.problems().forEach(finding -> stacks.addAll(finding.stacks()));
    run.parts().forEach(part -> stacks.addAll(runningAtExit(run, part)));
    return group(run.history(), stacks);
  }

  static List<StuckWork> group(History history, Collection<StackSample> stacks) {
    Map<List<String>, StuckWork> byFrames = new LinkedHashMap<>();
    for (StackSample stack : stacks) {
      byFrames
          .computeIfAbsent(stack.frames(), same -> new StuckWork(new ArrayList<>(), frames(stack)))
          .workers
          .add(worker(history, stack));
    }
    return byFrames.values().stream()
        .sorted(Comparator.comparingInt(same -> -same.workers.size()))
        .toList();
  }

  private static List<StackSample> runningAtExit(Figures run, LifePart part) {
    Life life = part.history().firstLife();
    List<PoolUse> pools = run.pools().stream().filter(use -> use.life() == part.life()).toList();
    return life.probe().stacks().stream()
        .filter(
            stack -> {
              Job job = life.probe().jobs().get(stack.job());
              return life.exit() != null
                  && job.fate() == Job.Fate.RUNNING
                  && pools.get(job.pool()).ranTasks();
            })
        .toList();
  }

  private static List<Frame> frames(StackSample stack) {
    Set<String> own = Set.copyOf(stack.ownFrames());
    return stack.frames().stream().map(text -> new Frame(text, !own.contains(text))).toList();
  }

  private static Worker worker(History history, StackSample stack) {
    OptionalInt life =
        IntStream.range(0, history.lives().size())
            .filter(each -> history.lives().get(each).probe().stacks().contains(stack))
            .findFirst();
    if (life.isEmpty()) {
      return new Worker(stack.thread(), "was here at " + clock(stack.at()));
    }
    Job job = history.lives().get(life.getAsInt()).probe().jobs().get(stack.job());
    String where = history.replicated() ? " in " + history.nameOf(life.getAsInt()) : "";
    String what =
        job.task() == Task.NONE ? "a job" : "task " + history.tasks().get(job.task()).id();
    String interrupted =
        job.interrupted() == NEVER
            ? "never interrupted"
            : "interrupted at " + clock(job.interrupted());
    return new Worker(
        stack.thread(),
        "%s started at %s, was %s and was here at %s"
            .formatted(what + where, clock(job.started()), interrupted, clock(stack.at())));
  }

  String count() {
    return Words.count(workers.size(), "thread");
  }

  /** The innermost frames of the user's own code, which is where to look first. */
  List<Frame> culprits() {
    List<Frame> own = frames.stream().filter(frame -> !frame.platform()).toList();
    return (own.isEmpty() ? frames : own).stream().limit(3).toList();
  }
}
