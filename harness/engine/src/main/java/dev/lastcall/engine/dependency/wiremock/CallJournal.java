package dev.lastcall.engine.dependency.wiremock;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Empties WireMock's journal as it reads it, so that each call is seen once and none piles up. */
public final class CallJournal {
  private final AdminApi api;
  private final Duration clockAhead;
  private final Queue<StubCall> unread = new ArrayDeque<>();
  private final List<Consumer<StubCall>> listeners = new CopyOnWriteArrayList<>();

  CallJournal(AdminApi api) {
    this.api = api;
    clockAhead = clockAhead(api);
  }

  /** Tells the listener of every call that is fetched from now on, one at a time. */
  void listen(Consumer<StubCall> listener) {
    listeners.add(listener);
  }

  /** Hands over the calls since the last reading, each once, in order. */
  public synchronized void read(Consumer<StubCall> reader) {
    fetch();
    for (StubCall call = unread.poll(); call != null; call = unread.poll()) {
      reader.accept(call);
    }
  }

  /** Tells the listeners of the new calls, and keeps them for the next reading. */
  synchronized void fetch() {
    // WireMock returns exactly the entries that it removed, newest first.
    List<Event> events = api.post("/requests/remove", Map.of(), Removed.class).serveEvents();
    for (int i = events.size() - 1; i >= 0; i--) {
      StubCall call = events.get(i).call(clockAhead);
      unread.add(call);
      listeners.forEach(listener -> listener.accept(call));
    }
  }

  /** Where Docker runs in a virtual machine, WireMock's clock is not ours. */
  private static Duration clockAhead(AdminApi api) {
    Instant asked = Instant.now();
    Instant theirs = Instant.parse(api.get("/health").path("timestamp").asText());
    Instant answered = Instant.now();
    boolean agrees = !theirs.isBefore(asked.minusMillis(1)) && !theirs.isAfter(answered);
    return agrees ? Duration.ZERO : Duration.between(answered, theirs);
  }

  record Removed(List<Event> serveEvents) {}

  record Request(
      String method,
      String url,
      @Nullable Map<String, List<String>> headers,
      @Nullable String body,
      long loggedDate) {}

  record Response(int status, @Nullable String fault) {}

  record Timing(int addedDelay) {}

  record Mapping(@Nullable Marks metadata) {}

  record Marks(
      @JsonProperty(StubFolder.UNMATCHED) boolean unmatched,
      @JsonProperty(StubOverlay.FAULTS) @Nullable List<Integer> faults) {}

  record Event(Request request, Response response, Timing timing, @Nullable Mapping stubMapping) {
    StubCall call(Duration clockAhead) {
      Marks marks = stubMapping == null ? null : stubMapping.metadata;
      Map<String, String> headers = new HashMap<>();
      if (request.headers() != null) {
        request.headers().forEach((name, values) -> headers.put(name, String.join(", ", values)));
      }
      return new StubCall(
          Instant.ofEpochMilli(request.loggedDate()).minus(clockAhead),
          Duration.ofMillis(timing.addedDelay()),
          request.method(),
          request.url(),
          headers,
          Objects.requireNonNullElse(request.body(), ""),
          response.fault() == null ? response.status() : 0,
          marks == null || !marks.unmatched,
          marks == null || marks.faults == null ? List.of() : marks.faults);
    }
  }
}
