package dev.lastcall.engine.probe;

import dev.lastcall.history.Job;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Vitals;
import dev.lastcall.probe.log.Format;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Applies one JVM's samples of jobs and requests, and keeps its last whole thread dump. */
final class StackEvents {
  private final EvidenceBuilder evidence;
  private final JobEvents jobs;
  private final Map<Integer, List<String>> stacks = new HashMap<>();
  private final Map<String, String> strings = new HashMap<>();
  private List<Event> dumping = new ArrayList<>();
  private List<Event> dumped = List.of();
  private long dumpedAt;

  StackEvents(EvidenceBuilder evidence, JobEvents jobs) {
    this.evidence = evidence;
    this.jobs = jobs;
  }

  void define(Event event) {
    stacks.put(event.subject(), event.text().lines().map(this::shared).toList());
  }

  void sampleJob(Event event) {
    int job = jobs.index(event.subject());
    if (job != Job.NONE) {
      evidence.stacks.put(job, sample(job, event.time(), event.text(), event.detail()));
    }
  }

  void sampleRequest(Event event) {
    evidence.requestStacks.put(
        event.subject(), sample(Job.NONE, event.time(), event.text(), event.detail()));
  }

  void dumpThread(Event event) {
    // Checked now, while a wrong event can still become a gap.
    var unused = dumped(event);
    dumping.add(event);
  }

  void endDump(Event event) {
    if (!dumping.isEmpty()) {
      dumped = dumping;
      dumping = new ArrayList<>();
    }
    dumpedAt = event.time();
  }

  List<Vitals.Dumped> dump() {
    return dumped.stream().map(this::dumped).toList();
  }

  private Vitals.Dumped dumped(Event event) {
    Vitals.Kind kind =
        switch (event.detail() & ((1 << Format.TAG_BITS) - 1)) {
          case Format.HOOK_THREAD -> Vitals.Kind.HOOK;
          case Format.USER_THREAD -> Vitals.Kind.USER;
          default -> Vitals.Kind.DAEMON;
        };
    int stack = event.detail() >>> Format.TAG_BITS;
    return new Vitals.Dumped(
        kind, sample(jobs.index(event.subject()), dumpedAt, event.text(), stack));
  }

  private StackSample sample(int job, long time, String thread, int stack) {
    List<String> frames = stacks.get(stack);
    if (frames == null) {
      throw new IllegalArgumentException("Unknown stack " + stack);
    }
    return new StackSample(job, time, shared(thread), frames);
  }

  private String shared(String text) {
    return strings.computeIfAbsent(text, same -> same);
  }
}
