package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Job;
import dev.lastcall.history.Job.Fate;
import dev.lastcall.probe.log.Format;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Applies one JVM's events about jobs. */
final class JobEvents {
  private final EvidenceBuilder evidence;
  private final int first;

  /** The numbers of the jobs that are left out, in rising order. */
  private final List<Integer> skipped = new ArrayList<>();

  private final BitSet errorsTaken = new BitSet();
  private final int firstCode;
  private int count;
  private String lastError = "";
  private Job.Origin nextOrigin = Job.Origin.UNKNOWN;

  JobEvents(EvidenceBuilder evidence) {
    this.evidence = evidence;
    first = evidence.jobs.size();
    firstCode = evidence.codes;
  }

  /** The index in the evidence of the job that this JVM knows by this number, if it is there. */
  int index(int number) {
    if (number == Format.NO_JOB) {
      return Job.NONE;
    }
    int position = Collections.binarySearch(skipped, Objects.checkIndex(number, count));
    return position >= 0 ? Job.NONE : first + number + position + 1;
  }

  void origin(Event event) {
    int code = firstCode + (event.subject() >>> Format.TAG_BITS);
    evidence.codes = Math.max(evidence.codes, code + 1);
    Job.Trigger trigger =
        switch (event.subject() & ((1 << Format.TAG_BITS) - 1)) {
          case Format.DELAYED -> Job.Trigger.DELAYED;
          case Format.PERIODIC -> Job.Trigger.PERIODIC;
          default -> Job.Trigger.AT_ONCE;
        };
    nextOrigin = new Job.Origin(code, trigger, index(event.detail()), Job.NONE);
  }

  void submit(int task, int pool, long time) {
    evidence.jobs.append(
        new Job(task, pool, time, NEVER, NEVER, NEVER, Fate.QUEUED, null, false, nextOrigin));
    count++;
  }

  void skip() {
    skipped.add(count++);
  }

  void accept(Event event) {
    int index = index(Objects.checkIndex(event.subject(), count));
    if (event.type() == Format.THREW && !event.text().isEmpty()) {
      lastError = event.text();
    }
    if (index != Job.NONE && event.type() == Format.ERROR_TAKEN) {
      errorsTaken.set(index);
    } else if (index != Job.NONE) {
      evidence.jobs.put(index, apply(evidence.jobs.get(index), event));
    }
  }

  JobChains chains(long signalled) {
    return new JobChains(evidence, first, errorsTaken, signalled);
  }

  private Job apply(Job job, Event event) {
    long started = job.started();
    long interrupted = job.interrupted();
    long ended = job.ended();
    Fate fate = job.fate();
    String error = job.error();
    boolean woken = job.woken();
    Job.Origin origin = job.origin();
    switch (event.type()) {
      case Format.STARTED, Format.CALLER_STARTED -> {
        started = event.time();
        ended = NEVER;
        fate = event.type() == Format.STARTED ? Fate.RUNNING : Fate.CALLER_RAN;
      }
      case Format.INTERRUPTED -> interrupted = event.time();
      case Format.WOKEN -> woken = true;
      case Format.HOSTED ->
          origin =
              new Job.Origin(
                  origin.code(), origin.trigger(), origin.parent(), index(event.detail()));
      case Format.THREW -> error = lastError;
      case Format.ENDED -> {
        ended = event.time();
        fate = fate == Fate.CALLER_RAN ? fate : Fate.RETURNED;
      }
      default -> {
        started = NEVER;
        interrupted = NEVER;
        woken = false;
        ended = event.time();
        fate = unrun(event.type());
      }
    }
    // An uncaught exception is reported only after the executor has been told of the end.
    fate = fate == Fate.RETURNED && error != null ? Fate.THREW : fate;
    return new Job(
        job.task(),
        job.pool(),
        job.submitted(),
        started,
        interrupted,
        ended,
        fate,
        error,
        woken,
        origin);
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
}
