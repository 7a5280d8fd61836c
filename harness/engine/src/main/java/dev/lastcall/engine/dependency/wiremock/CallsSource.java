package dev.lastcall.engine.dependency.wiremock;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.outcome.JsonText;
import dev.lastcall.engine.outcome.Match;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.outcome.Source;
import dev.lastcall.history.Sight;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Words;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Outcomes from the calls that a stubbed dependency answered with success, timed by their replies.
 */
final class CallsSource implements Source {

  private static final long JOURNAL_ROUNDING = 1_000;

  private final Outcomes.Calls wanted;
  private final @Nullable String prefix;
  private final CallIds callIds;
  private final Queue<StubObserver.Timed> unanswered =
      new PriorityQueue<>(Comparator.comparingLong(StubObserver.Timed::replyNanos));
  private final Queue<StubObserver.Timed> abandoned = new ArrayDeque<>();
  private final TaskIds ids;
  private int unmatched;
  private boolean itemsRepeat;

  CallsSource(Outcomes.Calls wanted, UnaryOperator<String> values, TaskIds ids, int workload) {
    this.wanted = wanted;
    this.ids = ids;
    prefix = wanted.pathPrefix() == null ? null : Placeholders.fill(wanted.pathPrefix(), values);
    callIds = new CallIds(ids, workload, wanted.idPointer());
  }

  void offer(StubObserver.Timed timed) {
    StubCall call = timed.call();
    unmatched += call.matched() ? 0 : 1;
    String method = wanted.method();
    if (call.status() / 100 == 2
        && (method == null || method.equalsIgnoreCase(call.method()))
        && (prefix == null || call.url().startsWith(prefix))) {
      unanswered.add(timed);
    }
  }

  /** Hands a call over at the next reading, since its caller is gone. */
  void abandon(StubObserver.Timed timed) {
    if (unanswered.removeIf(each -> each.equals(timed))) {
      abandoned.add(timed);
    }
  }

  @Override
  public Sight sight() {
    return new Sight(Sight.Kind.CALLS, true, false, false, JOURNAL_ROUNDING, wanted.dependency());
  }

  /** After an exit it hands over every call, and those whose time is later had no reply. */
  @Override
  public boolean read(Reading reading, Consumer<Match> sink) {
    if (!callIds.learn(() -> unanswered.stream().map(StubObserver.Timed::call).toList())) {
      return true;
    }
    long now = System.nanoTime();
    while (!unanswered.isEmpty()
        && (reading == Reading.EXITED || unanswered.element().replyNanos() <= now)) {
      hand(unanswered.remove(), sink);
    }
    while (!abandoned.isEmpty()) {
      hand(abandoned.remove(), sink);
    }
    return true;
  }

  private void hand(StubObserver.Timed timed, Consumer<Match> sink) {
    StubCall call = timed.call();
    String request = call.method() + " " + call.url();
    String text = (request + " " + call.body()).strip();
    var line = new Match.Line(text, request.length(), text.length());
    Stream.concat(callIds.in(call), repeated(call))
        .forEach(id -> sink.accept(new Match(id, null, timed.replyNanos(), line)));
  }

  /** The ids in each item that a bulk call holds again, unless a trial task's call did so too. */
  private Stream<List<String>> repeated(StubCall call) {
    int[] tasks =
        copies(JsonText.parse(call.body()))
            .flatMapToInt(item -> ids.within(item.toString()))
            .toArray();
    itemsRepeat |= Arrays.stream(tasks).anyMatch(ids::isTrial);
    return itemsRepeat
        ? Stream.empty()
        : Arrays.stream(tasks).mapToObj(task -> List.of(ids.of(task)));
  }

  private static Stream<JsonNode> copies(JsonNode node) {
    Set<JsonNode> seen = new HashSet<>();
    return StreamSupport.stream(node.spliterator(), false)
        .flatMap(item -> node.isArray() && !seen.add(item) ? Stream.of(item) : copies(item));
  }

  @Override
  public boolean needsAnotherTrial() {
    return callIds.needsAnotherTrial();
  }

  @Override
  public String advice() {
    return "outcomes.calls needs one call to "
        + wanted.dependency()
        + " that is answered 2xx and has the task's id "
        + (wanted.idPointer() == null
            ? "in its URL or body. method, path and id narrow it."
            : "at " + wanted.idPointer() + " in its body.")
        + (unmatched == 0 ? "" : " No stub matched " + Words.count(unmatched, "call") + ".");
  }
}
