package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.scenario.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Threads that were stuck at the same frames. */
record StuckWork(List<Worker> workers, List<Frame> frames) {

  /** A thread, with its task and its job's times in a line. */
  record Worker(String thread, String story) {}

  /** A line of a stack. {@code platform} is true of the JDK's own. */
  record Frame(String text, boolean platform) {}

  /** The stacks that findings name, and those of tasks that were still running at the exit. */
  static List<StuckWork> of(Figures run) {
    History history = run.history();
    Stream<StackSample> named =
        run.problems().stream().flatMap(finding -> finding.stacks().stream());
    Stream<StackSample> cutOff =
        history.probe().stacks().stream()
            .filter(
                stack ->
                    history.exit() != null
                        && runningTask(run, history.probe().jobs().get(stack.job())));
    Map<Integer, StackSample> byJob = new LinkedHashMap<>();
    Stream.concat(named, cutOff).forEach(stack -> byJob.putIfAbsent(stack.job(), stack));
    return group(history, byJob.values());
  }

  static List<StuckWork> group(History history, Collection<StackSample> stacks) {
    return stacks.stream()
        .collect(
            Collectors.groupingBy(StackSample::frames, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingInt(same -> -same.size()))
        .map(
            same ->
                new StuckWork(
                    same.stream().map(stack -> worker(history, stack)).toList(),
                    same.get(0).frames().stream().map(StuckWork::frame).toList()))
        .toList();
  }

  private static boolean runningTask(Figures run, Job job) {
    return job.fate() == Job.Fate.RUNNING && run.pools().get(job.pool()).ranTasks();
  }

  private static Frame frame(String text) {
    return new Frame(text, Stream.of("java.", "jdk.", "sun.").anyMatch(text::startsWith));
  }

  private static Worker worker(History history, StackSample stack) {
    Job job = history.probe().jobs().get(stack.job());
    return new Worker(
        stack.thread(),
        (job.task() == Task.NONE ? "a job" : "task " + history.tasks().get(job.task()).id())
            + " started at "
            + Event.clock(job.started())
            + (job.interrupted() == NEVER
                ? ", was never interrupted"
                : ", was interrupted at " + Event.clock(job.interrupted()))
            + " and was here at "
            + Event.clock(stack.at()));
  }

  String count() {
    return Words.count(workers.size(), "thread");
  }

  /** The innermost frames outside the JDK, which is where to look first. */
  List<Frame> culprits() {
    List<Frame> own = frames.stream().filter(frame -> !frame.platform()).toList();
    return (own.isEmpty() ? frames : own).stream().limit(3).toList();
  }
}
