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
    evidence.jobs.append(task, pool, time, nextOrigin);
    count++;
  }

  void skip() {
    skipped.add(count++);
  }

  void accept(Event event) {
    int index = index(Objects.checkIndex(event.subject(), count));
    if (event.type() == Format.THREW && !event.text().isEmpty()) {
      // Many jobs may have the same error, and must share its text.
      lastError = event.text().intern();
    }
    if (index != Job.NONE && event.type() == Format.ERROR_TAKEN) {
      errorsTaken.set(index);
    } else if (index != Job.NONE) {
      apply(event, evidence.jobs.pageOf(index), index % JobTable.ROWS);
    }
  }

  JobChains chains(long signalled) {
    return new JobChains(evidence, first, errorsTaken, signalled);
  }

  private void apply(Event event, JobTable.Page page, int row) {
    switch (event.type()) {
      case Format.STARTED, Format.CALLER_STARTED -> {
        page.fate[row] = event.type() == Format.STARTED ? Fate.RUNNING : Fate.CALLER_RAN;
        page.started[row] = event.time();
        page.ended[row] = NEVER;
      }
      case Format.INTERRUPTED -> page.interrupted[row] = event.time();
      case Format.WOKEN -> page.woken[row] = true;
      case Format.HOSTED -> page.host[row] = index(event.detail());
      case Format.THREW -> page.error[row] = lastError;
      case Format.ENDED -> {
        page.fate[row] = page.fate[row] == Fate.CALLER_RAN ? Fate.CALLER_RAN : Fate.RETURNED;
        page.ended[row] = event.time();
      }
      default -> {
        page.fate[row] = unrun(event.type());
        page.started[row] = page.interrupted[row] = NEVER;
        page.woken[row] = false;
        page.ended[row] = event.time();
      }
    }
    // An uncaught exception is reported only after the executor has been told of the end.
    if (page.fate[row] == Fate.RETURNED && page.error[row] != null) {
      page.fate[row] = Fate.THREW;
    }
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
