package dev.lastcall.files.write;

import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Spells {@code submit}, {@code outcomes} and {@code expect}. */
final class WorkloadEntries {
  private WorkloadEntries() {}

  static Entries submit(Submit submit) {
    return new Entries()
        .unless("POST", "method", submit.method())
        .put("path", submit.path())
        .unless(Map.of(), "headers", submit.headers())
        .put("body", submit.body())
        .unless(Set.of(), "accepted", submit.accepted(), WorkloadEntries::sorted)
        .unless(Submit.DEFAULT_REJECTED, "rejected", submit.rejected(), WorkloadEntries::sorted)
        .unless(Submit.Ids.TEXT, "ids", submit.ids(), Words::of)
        .put(
            "id-from",
            submit.assignedId(),
            id ->
                id instanceof Submit.AssignedId.Json json
                    ? Entries.of("json", json.pointer())
                    : "location")
        .unless(Submit.Connections.KEEP_ALIVE, "connections", submit.connections(), Words::of)
        .unless(Submit.DEFAULT_TIMEOUT, "timeout", submit.timeout(), Spelled::time);
  }

  static Object outcomes(Outcomes outcomes) {
    if (outcomes.source() instanceof Outcomes.Response) {
      return outcomes.once() == null
          ? "response"
          : Entries.of("response", true).put("once", source(outcomes.once()));
    }
    return source(outcomes.source())
        .unless(Outcomes.DEFAULT_STATES, "states", outcomes.states(), WorkloadEntries::states)
        .put("once", outcomes.once(), WorkloadEntries::source);
  }

  static Entries expect(Expect expect) {
    return new Entries()
        .put("capacity", expect.capacity())
        .put(
            "rejections",
            expect.rejections(),
            it ->
                Entries.of("max", Spelled.share(it.max()))
                    .put("within", it.within(), Spelled::time))
        .put("drain", expect.drain(), Spelled::time)
        .put("interrupt", expect.interrupt(), Spelled::time)
        .put("intake", expect.intake(), Spelled::time)
        .put("recovery", expect.recovery(), Spelled::time)
        .put("context", expect.context())
        .put("pool", expect.pool())
        .unless(Expect.Errors.NONE, "errors", expect.errors(), WorkloadEntries::errors)
        .unless(false, "duplicates", expect.duplicates())
        .unless(0.0, "failed", expect.failed(), Spelled::share)
        .put("resets", expect.resets(), Spelled::share);
  }

  private static Object errors(Expect.Errors errors) {
    return Entries.of("max", Spelled.share(errors.max()))
        .unless(Set.of(), "status", errors.statuses(), WorkloadEntries::sorted)
        .orJust("max");
  }

  private static Entries source(Outcomes.Source source) {
    if (source instanceof Outcomes.Sql sql) {
      return Entries.of("sql", sql.query()).put("database", sql.database());
    }
    if (source instanceof Outcomes.File file) {
      return Entries.of("file", file.path());
    }
    if (source instanceof Outcomes.Log log) {
      return Entries.of("log", log.line());
    }
    if (source instanceof Outcomes.JsonLog log) {
      return Entries.of(
          "log",
          Entries.of("id", log.idPointer())
              .unless(Map.of(), "where", log.where())
              .put("state", log.statePointer()));
    }
    if (source instanceof Outcomes.Calls calls) {
      return Entries.of(
          "calls",
          Entries.of("to", calls.dependency())
              .put("method", calls.method())
              .put("path", calls.pathPrefix())
              .put("id", calls.idPointer())
              .orJust("to"));
    }
    if (source instanceof Outcomes.Status status) {
      return Entries.of(
          "status", Entries.of("path", status.path()).put("json", status.pointer()).orJust("path"));
    }
    throw new SetupException(
        "The outcomes come from a Java callback, which a scenario file cannot hold.");
  }

  private static Entries states(Map<String, State> states) {
    Entries lists = new Entries();
    for (State state : List.of(State.COMPLETED, State.FAILED, State.HANDED_BACK)) {
      lists.unless(
          List.of(),
          Words.of(state),
          states.keySet().stream().filter(word -> states.get(word) == state).sorted().toList());
    }
    return lists;
  }

  private static List<Integer> sorted(Set<Integer> statuses) {
    return statuses.stream().sorted().toList();
  }
}
