package dev.lastcall.check;

import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.GrpcStatus;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What was wrong with the answers to a workload's tasks, and what to do about it. */
final class Flaws {

  private static final String WAIT = "Finish every open request before exiting.";

  /** One way in which an answer was wrong. It is not sure if the harness could have caused it. */
  record Flaw(String what, String fix, boolean sure) {
    Flaw(String what, String fix) {
      this(what, fix, true);
    }
  }

  private final Evidence evidence;
  private final Carrier carrier;
  private final String shed;
  private final SortedMap<Integer, Flaw> byTask = new TreeMap<>();

  Flaws(Evidence evidence) {
    this.evidence = evidence;
    carrier = evidence.workload().carrier();
    shed =
        "Answer %s at once when there is no room."
            .formatted(
                carrier == Carrier.GRPC ? "RESOURCE_EXHAUSTED or UNAVAILABLE" : "503 or 429");
    evidence.tasks().forEach(task -> flaw(task).ifPresent(flaw -> byTask.put(task, flaw)));
    // A server may close an idle connection just as a task is written to it, but only now and then.
    int[] unread =
        evidence
            .tasks(
                task -> (task.cut() || task.turnedBack()) && task.answered() < evidence.mayClose())
            .filter(task -> !evidence.deliveries().isMessage(task))
            .filter(task -> !byTask.containsKey(task) && evidence.cuts().laterServed(task))
            .toArray();
    if (unread.length > Math.ceil(evidence.tolerances().idleRaces() * evidence.tasks().count())) {
      Flaw dropped = new Flaw("were cut unread while later ones were served", shed);
      Arrays.stream(unread).forEach(task -> byTask.put(task, dropped));
    }
  }

  /** The tasks whose answer was wrong or may have been, in order. */
  int[] tasks() {
    return byTask.keySet().stream().mapToInt(Integer::intValue).toArray();
  }

  boolean sure(int task) {
    return of(task).sure;
  }

  List<String> describe(int[] tasks) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    Arrays.stream(tasks).forEach(task -> counts.merge(of(task).what, 1, Integer::sum));
    return counts.entrySet().stream()
        .map(each -> Words.some(each.getValue(), each.getKey()))
        .toList();
  }

  String advice(int[] tasks) {
    return Arrays.stream(tasks)
        .mapToObj(task -> of(task).fix)
        .distinct()
        .collect(Collectors.joining(" "));
  }

  private Flaw of(int task) {
    return requireNonNull(byTask.get(task));
  }

  private Optional<Flaw> flaw(int index) {
    Task task = evidence.task(index);
    if (task.trouble() == Task.Trouble.UNROUTED) {
      return Optional.of(
          new Flaw(
              "were taken by no queue",
              "Make the queue and its binding outlive the consumer: neither exclusive nor"
                  + " auto-delete."));
    }
    if (evidence.deliveries().isMessage(index)) {
      return Optional.empty();
    }
    if (SocketFlaws.applyTo(evidence, task)) {
      return SocketFlaws.of(evidence, task);
    }
    if (task.answer() == Answer.ERRORED) {
      return Optional.of(errored(index));
    }
    Task.Trouble trouble = task.trouble();
    if (trouble == null
        || (evidence.crashTest()
            && task.answered() >= evidence.signal()
            && trouble != Task.Trouble.HUNG)) {
      return Optional.empty();
    }
    return switch (trouble) {
      case GARBLED ->
          Optional.of(
              new Flaw(
                  task.status() == 0
                      ? "got a reply that was not " + (carrier == Carrier.GRPC ? "gRPC" : "HTTP")
                      : "were accepted with no new id where submit.id-from says",
                  "The trial task got through, so see target.log for what changed."));
      case HUNG -> hung(index);
      case CUT, RESET, ABORTED -> cut(index);
      case REFUSED -> refused(index);
      case UNFRAMED, STREAMED, ENDED_EARLY, UNROUTED, DRIVER -> Optional.empty();
    };
  }

  private Flaw errored(int index) {
    Task task = evidence.task(index);
    String what = "were answered " + carrier.status(task.status());
    for (Job job : evidence.ledger().jobs(index)) {
      Pool pool = evidence.pool(job);
      if (job.fate() == Job.Fate.REFUSED) {
        String refused =
            "%s when %s refused them with RejectedExecutionException"
                .formatted(what, PoolView.quoted(pool));
        return pool.closed() <= job.ended()
            ? new Flaw(
                refused + ", because it was shut down " + evidence.when(pool.closed()),
                "Shut the pool down only after the open requests have finished, or answer "
                    + carrier.notNow()
                    + " when it refuses.")
            : new Flaw(refused, shed);
      }
      if (job.error() != null) {
        String thrown = job.error().split(":", 2)[0];
        return new Flaw(
            what + " after their job on " + PoolView.quoted(pool) + " threw " + thrown,
            "See target.log for the error.");
      }
    }
    if (task.status() == GrpcStatus.INTERNAL.number()
        || task.status() == GrpcStatus.UNKNOWN.number()) {
      return new Flaw(
          what,
          "grpc-java answers so when a handler throws, or the server's executor is full: see"
              + " target.log. "
              + shed);
    }
    if (task.status() == 400 && task.answered() >= evidence.signal()) {
      boolean allowed = evidence.expect().errors().statuses().contains(400);
      return new Flaw(
          what,
          "Tomcat can answer 400 to a request that arrives just as it pauses. Keep traffic away"
              + " first"
              + (allowed ? "." : ", or allow a few with expect.errors: {max: 2%, status: [400]}."));
    }
    return new Flaw(
        what,
        "The trial task got through, so see target.log for what changed. A status that means \"not"
            + " now\" belongs in submit.rejected.");
  }

  private Optional<Flaw> hung(int index) {
    Task task = evidence.task(index);
    if (task.sent() >= evidence.signal() && evidence.cuts().taken(index) == CutRequests.Taken.NO) {
      return Optional.empty();
    }
    boolean sure =
        evidence.pauses().unended(task.sent(), task.answered()).within(0) == Verdict.FAIL;
    String what =
        task.status() == 0
            ? "hung until submit.timeout"
            : "were still being answered at submit.timeout";
    return Optional.of(
        new Flaw(what + byCaller(index), "Give every wait in a request a limit. " + shed, sure));
  }

  private Optional<Flaw> cut(int index) {
    CutRequests.Taken taken = evidence.cuts().taken(index);
    Task task = evidence.task(index);
    String what =
        task.status() == 0
            ? "were cut off after the target had taken them"
            : "were cut off in the middle of their reply"
                + GrpcStatus.numbered(task.status())
                    .filter(status -> status != GrpcStatus.OK)
                    .map(status -> " with " + status)
                    .orElse("");
    String fix =
        task.answered() >= evidence.signal()
            ? WAIT
            : "See target.log for why the connections were closed.";
    return switch (taken) {
      case NO -> Optional.empty();
      case PERHAPS ->
          Optional.of(new Flaw("were cut off, and the target may have taken them", fix, false));
      case YES -> Optional.of(new Flaw(what + byCaller(index), fix));
    };
  }

  private Optional<Flaw> refused(int index) {
    return evidence.task(index).answered() < evidence.mayClose()
            && !evidence.task(index).turnedBack()
            && evidence.cuts().laterServed(index)
        ? Optional.of(
            new Flaw(
                "got no connection while later ones were served",
                "Keep accepting connections. " + shed))
        : Optional.empty();
  }

  private String byCaller(int task) {
    return evidence.ledger().jobs(task).stream()
        .filter(job -> job.fate() == Job.Fate.CALLER_RAN)
        .findFirst()
        .map(job -> PoolView.quoted(evidence.pool(job)))
        .map(pool -> " while CallerRunsPolicy of " + pool + " ran them on request threads")
        .orElse("");
  }
}
