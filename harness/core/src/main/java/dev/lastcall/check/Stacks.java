package dev.lastcall.check;

import dev.lastcall.history.Job;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Vitals;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks the stacks that a finding shows. */
record Stacks(Evidence evidence) {

  /** The last sampled stacks of the jobs that match. */
  List<StackSample> ofJobs(Predicate<Job> stuck) {
    ProbeEvidence probe = evidence.probe();
    return probe.stacks().stream()
        .filter(sample -> stuck.test(probe.jobs().get(sample.job())))
        .toList();
  }

  /** Where the handlers of these tasks' requests last were, those in the user's code first. */
  List<StackSample> ofRequests(int[] tasks) {
    return ownFirst(
        Arrays.stream(tasks)
            .mapToObj(evidence.probe().requestStacks()::get)
            .filter(Objects::nonNull));
  }

  /**
   * The threads that kept a JVM from exiting: its shutdown hooks, or else those that are no
   * daemons.
   */
  List<StackSample> holdingUpTheExit() {
    Vitals vitals = evidence.probe().vitals();
    List<Vitals.Dumped> dump = vitals == null ? List.of() : vitals.dump();
    Vitals.Kind kind =
        dump.stream().anyMatch(thread -> thread.kind() == Vitals.Kind.HOOK)
            ? Vitals.Kind.HOOK
            : Vitals.Kind.USER;
    return ownFirst(
        dump.stream()
            .filter(thread -> thread.kind() == kind)
            .map(Vitals.Dumped::stack)
            .filter(stack -> !stack.frames().isEmpty()));
  }

  private static List<StackSample> ownFirst(Stream<StackSample> stacks) {
    Map<Boolean, List<StackSample>> foreign =
        stacks.collect(Collectors.partitioningBy(stack -> stack.ownFrames().isEmpty()));
    return Stream.of(false, true).map(foreign::get).flatMap(List::stream).toList();
  }
}
