package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Job;
import dev.lastcall.history.Job.Fate;
import dev.lastcall.history.StackSample;
import dev.lastcall.probe.log.Format;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Applies one JVM's events about jobs. */
final class JobEvents {
  private final Evidence evidence;
  private final int first;

  /** The numbers of the jobs that are left out, in rising order. */
  private final List<Integer> skipped = new ArrayList<>();

  private final Map<String, List<String>> knownFrames = new HashMap<>();
  private int count;
  private String lastError = "";

  JobEvents(Evidence evidence) {
    this.evidence = evidence;
    first = evidence.jobs.size();
  }

  void submit(int task, int pool, long time) {
    evidence.jobs.append(new Job(task, pool, time, NEVER, NEVER, NEVER, Fate.QUEUED, null));
    count++;
  }

  void skip() {
    skipped.add(count++);
  }

  void accept(Event event) {
    int number = Objects.checkIndex(event.subject(), count);
    if (event.type() == Format.THREW && !event.text().isEmpty()) {
      lastError = event.text();
    }
    int position = Collections.binarySearch(skipped, number);
    if (position >= 0) {
      return;
    }
    int index = first + number + position + 1;
    if (event.type() == Format.SAMPLED) {
      sample(index, event);
    } else {
      evidence.jobs.put(index, apply(evidence.jobs.get(index), event));
    }
  }

  private Job apply(Job job, Event event) {
    long started = job.started();
    long interrupted = job.interrupted();
    long ended = job.ended();
    Fate fate = job.fate();
    String error = job.error();
    switch (event.type()) {
      case Format.STARTED, Format.CALLER_STARTED -> {
        started = event.time();
        ended = NEVER;
        fate = event.type() == Format.STARTED ? Fate.RUNNING : Fate.CALLER_RAN;
      }
      case Format.INTERRUPTED -> interrupted = event.time();
      case Format.THREW -> error = lastError;
      case Format.ENDED -> {
        ended = event.time();
        fate = fate == Fate.CALLER_RAN ? fate : Fate.RETURNED;
      }
      default -> {
        started = NEVER;
        interrupted = NEVER;
        ended = event.time();
        fate = unrun(event.type());
      }
    }
    // An uncaught exception is reported only after the executor has been told of the end.
    fate = fate == Fate.RETURNED && error != null ? Fate.THREW : fate;
    return new Job(
        job.task(), job.pool(), job.submitted(), started, interrupted, ended, fate, error);
  }

  private static Fate unrun(int type) {
    return switch (type) {
      case Format.DRAINED -> Fate.DRAINED;
      case Format.CANCELLED -> Fate.CANCELLED;
      case Format.EVICTED -> Fate.EVICTED;
      case Format.REFUSED -> Fate.REFUSED;
      case Format.DISCARDED -> Fate.DISCARDED;
      case Format.DROPPED_AFTER_SHUTDOWN -> Fate.DROPPED_AFTER_SHUTDOWN;
      case Format.HANDLED -> Fate.HANDLED;
      default -> throw new IllegalArgumentException("Unknown event " + type);
    };
  }

  private void sample(int job, Event event) {
    StackSample last = evidence.stacks.get(job);
    if (!event.text().isEmpty()) {
      String[] parts = event.text().split("\n", 2);
      List<String> frames =
          knownFrames.computeIfAbsent(parts.length < 2 ? "" : parts[1], s -> s.lines().toList());
      evidence.stacks.put(job, new StackSample(job, event.time(), parts[0], frames));
    } else if (last != null) {
      evidence.stacks.put(job, new StackSample(job, event.time(), last.thread(), last.frames()));
    }
  }
}
