package dev.lastcall.check;

import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Call;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Each downstream call carries the header value of the task that it is made for. */
record ContextPropagated(Evidence evidence) implements Check {

  @Override
  public Optional<String> off() {
    return Check.unless(evidence.expect().context(), "expect.context");
  }

  @Override
  public Result judge() {
    String header = requireNonNull(evidence.expect().context());
    List<Call> calls =
        evidence.history().calls().stream().filter(c -> evidence.owns(c.task())).toList();
    if (calls.isEmpty() && evidence.isReplica() && anyInTheRun()) {
      return Result.tooEasy(
          "none of its tasks made a call to a stubbed dependency", "Give each replica more tasks.");
    }
    if (calls.isEmpty()) {
      return Result.inconclusive(
          "no call to a stubbed dependency could be tied to a task",
          "A call is tied to a task by the task's id in its URL or body, if it names no other"
              + " task.");
    }
    List<Call> wrong = calls.stream().filter(call -> call.context() != call.task()).toList();
    if (wrong.isEmpty()) {
      return Result.pass(
          "all " + calls.size() + " calls that name a task carried its own " + header);
    }
    List<Call> leaked = wrong.stream().filter(call -> call.context() != Call.MISSING).toList();
    List<String> details = new ArrayList<>();
    List<Call> bare = wrong.stream().filter(call -> call.context() == Call.MISSING).toList();
    Set<Integer> carried =
        calls.stream()
            .filter(call -> call.context() == call.task())
            .map(Call::task)
            .collect(Collectors.toSet());
    if (!bare.isEmpty()) {
      details.add(
          bare.size()
              + (bare.stream().allMatch(call -> carried.contains(call.task()))
                  ? " had no such header, though other calls of the same tasks did: look at retries"
                      + " and later steps"
                  : " had no such header: it was lost on the way to the worker"));
    }
    if (!leaked.isEmpty()) {
      Call first =
          leaked.stream()
              .filter(call -> call.context() != Call.FOREIGN)
              .findFirst()
              .orElse(leaked.get(0));
      details.add(
          "%s had another request's value, leaked between tasks: the call for %s had %s"
              .formatted(
                  leaked.size(),
                  evidence.task(first.task()).id(),
                  first.context() == Call.FOREIGN
                      ? "a value from before the load, such as the trial task's"
                      : "that of " + evidence.task(first.context()).id()));
    }
    if (wrong.stream().allMatch(this::resumed)) {
      // The promise may be meant only for tasks that came with a request.
      return Result.inconclusive(
              Words.count(wrong.size(), "call")
                  + (evidence.isReplica()
                      ? " that another replica may have made"
                      : " after the restart")
                  + " lacked their own task's "
                  + header,
              "Save the header with a task that is handed back. If resumed tasks need none, test"
                  + " expect.context in a scenario with restart: false.")
          .detail(evidence.examples(wrong.stream().mapToInt(Call::task).distinct().toArray()));
    }
    return Result.fail(
            "%s of %s downstream calls lacked their own task's %s"
                .formatted(wrong.size(), calls.size(), header),
            "Capture the context when a task is submitted, set it around the task, and clear it"
                + " after.")
        .details(details)
        .detail(evidence.examples(wrong.stream().mapToInt(Call::task).distinct().toArray()));
  }

  private boolean anyInTheRun() {
    Evidence run = evidence.run();
    return run.history().calls().stream().anyMatch(call -> run.owns(call.task()));
  }

  private boolean resumed(Call call) {
    return call.at() >= evidence.history().restarted()
        || (evidence.isReplica()
            && call.context() == Call.MISSING
            && (call.at() >= evidence.signal()
                || !evidence.ledger().finishedInFirstLife(call.task()))
            && evidence.work(call.task()).stream()
                .noneMatch(job -> job.started() <= call.at() && call.at() <= job.ended()));
  }
}
