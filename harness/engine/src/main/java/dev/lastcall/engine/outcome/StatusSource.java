package dev.lastcall.engine.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.engine.http.RequestTemplate;
import dev.lastcall.engine.http.TargetClient;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Outcomes from asking the target about each task. Under load it asks only about the newest. */
final class StatusSource implements Source {

  private static final Duration GLIMPSE_TIMEOUT = Duration.ofMillis(250);

  /** What each task that is asked about adds to the limit of a reading. */
  private static final Duration PER_TASK = Duration.ofMillis(100);

  private final Outcomes.Status status;
  private final Map<String, State> states;
  private final Set<Integer> workloads;
  private final Sources sources;
  private final IntPredicate finished;
  private final Duration leastLimit;
  private volatile long lastSeenUnfinished = Long.MIN_VALUE;
  private String lastReply = "";
  private boolean triedAStranger;

  StatusSource(
      Outcomes.Status status,
      Map<String, State> states,
      Set<Integer> workloads,
      Sources sources,
      IntPredicate finished,
      Duration leastLimit) {
    this.status = status;
    this.states = states;
    this.workloads = workloads;
    this.sources = sources;
    this.finished = finished;
    this.leastLimit = leastLimit;
  }

  /** The {@link System#nanoTime} at which a task was last known unfinished under load. */
  long lastSeenUnfinished() {
    return lastSeenUnfinished;
  }

  @Override
  public Sight sight() {
    return new Sight(Sight.Kind.STATUS, false, true, false, 0, null);
  }

  @Override
  public boolean read(Reading reading, Consumer<Match> sink) throws InterruptedException {
    if (reading == Reading.LIVE) {
      glimpse();
    }
    if (reading == Reading.LIVE || reading == Reading.EXITED) {
      return false;
    }
    if (!triedAStranger) {
      triedAStranger = true;
      refuseIfAnyIdHasEnded();
    }
    long began = System.nanoTime();
    Duration limit = leastLimit;
    for (int index = 0; index < sources.ids().size(); index++) {
      Task task = askable(index);
      // Nothing is owed to a task that was not accepted, so one look at the end is enough.
      if (task != null && (task.answer() == Answer.ACCEPTED || reading == Reading.LAST)) {
        limit = limit.plus(PER_TASK);
        if (System.nanoTime() - began > limit.toNanos()) {
          throw new SetupException(
              "outcomes.status answers too slowly: one reading took over %s. Raise settle, or read outcomes from another source."
                  .formatted(Words.time(limit)));
        }
        try {
          ask(index, task.id(), Submit.DEFAULT_TIMEOUT).map(Match::of).ifPresent(sink);
        } catch (IOException e) {
          lastReply = " It got " + e.getMessage() + ".";
          if (reading == Reading.LAST) {
            throw new SetupException(
                "outcomes.status: asking about %s got %s, so its outcome is not known."
                    .formatted(task.id(), e.getMessage()),
                e);
          }
          return false;
        }
      }
    }
    return true;
  }

  /** A target that calls every id it does not know finished would say so of a lost task too. */
  private void refuseIfAnyIdHasEnded() throws InterruptedException {
    int workload = Collections.min(workloads);
    int stranger = sources.ids().trial(workload, TaskIds.MOST_TRIALS - 1);
    String id = sources.ids().of(stranger);
    try {
      if (ask(stranger, id, Submit.DEFAULT_TIMEOUT).filter(this::ends).isPresent()) {
        throw new SetupException(
            "outcomes.status gives an outcome for "
                + id
                + ", which was never sent, so it cannot show a lost task. Answer 404 for an unknown"
                + " id, or read outcomes from another source.");
      }
    } catch (IOException noOutcome) {
      // An error is a fair answer for an id that does not exist.
    }
  }

  private void glimpse() throws InterruptedException {
    for (int index = sources.driver().dispatched() - 1; index >= 0; index--) {
      Task task = askable(index);
      if (task != null && task.answer() == Answer.ACCEPTED) {
        long asked = System.nanoTime();
        try {
          boolean done = ask(index, task.id(), GLIMPSE_TIMEOUT).filter(this::ends).isPresent();
          lastSeenUnfinished = done ? Long.MIN_VALUE : asked;
        } catch (IOException stoppingOrBusy) {
          // The last glimpse stands, and grows stale.
        }
        return;
      }
    }
  }

  private boolean ends(Outcomes.Row row) {
    return row.state() == null
        || states.getOrDefault(row.state(), State.HANDED_BACK) != State.HANDED_BACK;
  }

  private @Nullable Task askable(int index) {
    Task task = sources.driver().answers().get(index);
    if (task == null || !workloads.contains(task.workload()) || finished.test(index)) {
      return null;
    }
    boolean named = sources.ids().find(task.id(), task.workload()) == index;
    return named && task.answer() != Answer.UNSENT ? task : null;
  }

  private Optional<Outcomes.Row> ask(int task, String id, Duration timeout)
      throws IOException, InterruptedException {
    TaskValues own = sources.driver().valuesOf(task, id);
    UnaryOperator<String> values = own.over(sources.values());
    String path =
        Placeholders.fill(status.path(), name -> RequestTemplate.inUrl(values.apply(name)));
    Map<String, String> headers =
        sources.driver().transport(sources.ids().workload(task)).headers(own);
    TargetClient.Reply reply =
        sources.client().get(sources.serving().get(), path, headers, timeout);
    lastReply = " It was answered " + reply.status() + ".";
    String pointer = status.pointer();
    if (reply.status() == 404
        || reply.status() == 410
        || (reply.status() == 202 && pointer == null)) {
      return Optional.empty();
    }
    if (!reply.ok()) {
      throw new IOException("the status " + reply.status());
    }
    return Optional.of(new Outcomes.Row(id, pointer == null ? bare(reply) : state(reply, pointer)));
  }

  /** With no pointer, the body is the state, and an empty one means completed. */
  private static @Nullable String bare(TargetClient.Reply reply) {
    return reply.body().isBlank() ? null : reply.body().strip().replaceAll("^\"|\"$", "");
  }

  private static String state(TargetClient.Reply reply, String pointer) throws IOException {
    try {
      JsonNode value = JsonText.JSON.readTree(reply.body()).at(pointer);
      return value.isValueNode() ? value.asText() : "(nothing at " + pointer + ")";
    } catch (IOException e) {
      throw new IOException("a reply that is not JSON", e);
    }
  }

  @Override
  public String advice() {
    return "outcomes.status must be a path at which the target tells a task's state, with `json` to"
        + " point at it in a JSON reply."
        + lastReply;
  }
}
