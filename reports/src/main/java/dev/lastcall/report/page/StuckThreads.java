package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.report.page.TimelineEvent.clock;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.lastcall.check.LifePart;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Life;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.PoolUse;
import dev.lastcall.verdict.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The threads that findings name, and those of tasks that were still running at the exit. They are
 * grouped once for the whole page, so that every mention of a group gives the same count.
 */
final class StuckThreads {
  /** A thread, with its task and its job's times in a line. */
  record Worker(StackSample stack, String story) {}

  private record Name(int life, String thread) {}

  private final History history;
  private final Map<StackSample, Integer> lives = new HashMap<>();
  private final List<StuckWork> groups = new ArrayList<>();

  StuckThreads(Figures run) {
    history = run.history();
    for (int life = 0; life < history.lives().size(); life++) {
      for (StackSample stack : allStacks(history.lives().get(life).probe())) {
        lives.put(stack, life);
      }
    }
    Stream<StackSample> stuck =
        Stream.concat(
            run.problems().stream().flatMap(finding -> finding.stacks().stream()),
            run.parts().stream().flatMap(part -> runningAtExit(run, part)));
    onceEach(stuck).stream()
        .map(stack -> new Worker(stack, story(stack)))
        .collect(groupingBy(worker -> worker.stack.frames(), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingInt(same -> -same.size()))
        .forEachOrdered(same -> groups.add(new StuckWork(groups.size() + 1, same)));
  }

  /** The largest first. */
  List<StuckWork> groups() {
    return groups;
  }

  /** The groups that hold a finding's threads. */
  List<StuckWork> of(Finding finding) {
    Set<Name> named = finding.stacks().stream().map(this::name).collect(toSet());
    return groups.stream()
        .filter(group -> group.workers().stream().anyMatch(it -> named.contains(name(it.stack))))
        .toList();
  }

  /** A thread dump or a request may show a thread again that a job or a request has shown. */
  private List<StackSample> onceEach(Stream<StackSample> stacks) {
    Set<Name> seen = new HashSet<>();
    List<StackSample> kept = new ArrayList<>();
    for (StackSample stack :
        stacks.distinct().sorted(Comparator.comparing(it -> it.job() == Job.NONE)).toList()) {
      // Virtual threads have no names to tell them apart by.
      if (seen.add(name(stack)) || stack.job() != Job.NONE || stack.thread().isEmpty()) {
        kept.add(stack);
      }
    }
    return kept;
  }

  private Name name(StackSample stack) {
    return new Name(lives.getOrDefault(stack, 0), stack.thread());
  }

  private static List<StackSample> allStacks(ProbeEvidence probe) {
    List<StackSample> all = new ArrayList<>(probe.stacks());
    all.addAll(probe.requestStacks().values());
    if (probe.vitals() != null) {
      probe.vitals().dump().forEach(thread -> all.add(thread.stack()));
    }
    return all;
  }

  private static Stream<StackSample> runningAtExit(Figures run, LifePart part) {
    Life life = part.history().firstLife();
    List<PoolUse> pools = run.pools().stream().filter(use -> use.life() == part.life()).toList();
    return life.probe().stacks().stream()
        .filter(
            stack -> {
              Job job = life.probe().jobs().get(stack.job());
              return life.exit() != null
                  && job.fate() == Job.Fate.RUNNING
                  && pools.get(job.pool()).ranTasks();
            });
  }

  private String story(StackSample stack) {
    Integer life = lives.get(stack);
    String where = life != null && history.replicated() ? " in " + history.nameOf(life) : "";
    if (life == null || stack.job() == Job.NONE) {
      return "was here at " + clock(stack.at()) + where;
    }
    Job job = history.lives().get(life).probe().jobs().get(stack.job());
    String what =
        job.task() == Task.NONE ? "a job" : "task " + history.tasks().get(job.task()).id();
    String interrupted =
        job.interrupted() == NEVER
            ? "never interrupted"
            : "interrupted at " + clock(job.interrupted());
    return "%s started at %s, was %s and was here at %s"
        .formatted(what + where, clock(job.started()), interrupted, clock(stack.at()));
  }
}
