package dev.lastcall.report.saved;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Call;
import dev.lastcall.history.Freeze;
import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.history.Tolerances;
import dev.lastcall.history.Wording;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Streams a saved history of any released format, and checks every value and index. */
public final class HistoryReader {

  private final Tables in;

  /** The parser must come from an {@code ObjectMapper}. */
  public HistoryReader(JsonParser json) {
    in = new Tables(json);
  }

  /** Reads to the end of the input. A {@link SetupException} says what is wrong with "it". */
  public History read() throws IOException {
    in.expect(JsonToken.START_OBJECT, "it does not begin as a history does");
    long format = in.field("format").whole(1, Long.MAX_VALUE);
    if (format > HistoryWriter.FORMAT) {
      throw new SetupException(
          "it has format %s, and this Lastcall reads up to format %s. Use a newer Lastcall."
              .formatted(format, HistoryWriter.FORMAT));
    }
    History history = format == 1 ? new FormatOne(in).read() : current();
    in.expect(JsonToken.END_OBJECT, "more follows the last table");
    // Reaching the end of the input is what makes gzip test its checksum.
    in.expect(null, "more follows its end");
    return history;
  }

  private History current() throws IOException {
    Plan plan = PlanFormat.plan(in.field("plan"));
    Provenance provenance = PlanFormat.provenance(in.field("provenance"));
    Tolerances tolerances = tolerances(in.field("tolerances"));
    String cutShort = in.field("cutShort").orNull(SavedValue::text);
    List<Task> tasks =
        in.table(
            "tasks",
            row ->
                task(
                    row,
                    plan,
                    row.get(9).atLeast(0),
                    row.get(10).timeOrNever(),
                    row.get(11).atLeast(Task.UNMEASURED)));
    List<Wording> wordings =
        in.table(
            "wordings",
            row ->
                new Wording(
                    row.get(0).index(0, plan.workloads()),
                    row.get(1).text(),
                    row.get(2).atLeast(0),
                    row.get(3).flag()));
    List<Outcome> outcomes =
        in.table("outcomes", row -> outcome(row, tasks, row.get(3).index(Wording.NONE, wordings)));
    List<Sighting> sightings =
        in.table(
            "sightings",
            row ->
                new Sighting(
                    row.get(0).index(0, tasks),
                    row.get(1).word(Vocabulary.SIGHTINGS),
                    row.get(2).time(),
                    in.shared(row.get(3))));
    List<Span> polls = in.table("polls", HistoryReader::span);
    List<Span> stalls = in.table("stalls", HistoryReader::span);
    List<Freeze> freezes = in.table("freezes", row -> new Freeze(in.shared(row.get(2)), span(row)));
    List<Mark> marks =
        in.table(
            "marks", row -> new Mark(row.get(0).word(Vocabulary.MARKS), row.get(1).timeOrNever()));
    List<AppliedFault> faults = in.table("faults", row -> fault(row, counters(row.get(5))));
    List<Call> calls = in.table("calls", row -> call(in, row, tasks));
    List<Life> lives = in.objects("lives", () -> new LifeReader(in, tasks).read());
    if (lives.isEmpty() || tasks.stream().anyMatch(task -> task.life() >= lives.size())) {
      throw SavedValue.damaged("a life is missing");
    }
    return new History(
        plan,
        provenance,
        tolerances,
        lives,
        tasks,
        outcomes,
        wordings,
        sightings,
        polls,
        stalls,
        freezes,
        marks,
        faults,
        calls,
        cutShort);
  }

  private static Tolerances tolerances(SavedValue saved) {
    return new Tolerances(
        saved.get("roundTrip").time(),
        saved.get("handover").time(),
        saved.get("timer").time(),
        saved.get("late").time(),
        saved.get("perTaskInBurst").time(),
        saved.get("frozen").time(),
        saved.get("starved").decimal(),
        saved.get("roomy").decimal(),
        saved.get("idleRaces").decimal());
  }

  static Task task(SavedValue row, Plan plan, int life, long written, int replySize) {
    return new Task(
        row.get(0).text(),
        row.get(1).index(0, plan.workloads()),
        life,
        row.get(2).time(),
        row.get(3).timeOrNever(),
        row.get(4).timeOrNever(),
        written,
        row.get(5).timeOrNever(),
        row.get(6).word(Vocabulary.ANSWERS),
        row.get(7).atLeast(0),
        row.get(8).orNull(trouble -> trouble.word(Vocabulary.TROUBLES)),
        replySize);
  }

  static Outcome outcome(SavedValue row, List<Task> tasks, int wording) {
    return new Outcome(
        row.get(0).index(Task.NONE, tasks),
        row.get(1).word(Vocabulary.STATES),
        row.get(2).timeOrNever(),
        wording);
  }

  static Span span(SavedValue row) {
    return new Span(row.get(0).timeOrNever(), row.get(1).timeOrNever());
  }

  static AppliedFault fault(SavedValue row, Map<AppliedFault.Counter, Long> counters) {
    return new AppliedFault(
        row.get(0).text(),
        row.get(1).text(),
        row.get(2).timeOrNever(),
        row.get(3).timeOrNever(),
        row.get(4).timeOrNever(),
        counters);
  }

  static Call call(Tables in, SavedValue row, List<Task> tasks) {
    return new Call(
        in.shared(row.get(0)),
        row.get(1).timeOrNever(),
        row.get(2).index(Task.NONE, tasks),
        row.get(3).index(Call.FOREIGN, tasks));
  }

  private static Map<AppliedFault.Counter, Long> counters(SavedValue saved) {
    Map<AppliedFault.Counter, Long> counters = new EnumMap<>(AppliedFault.Counter.class);
    saved
        .list(pair -> pair)
        .forEach(
            pair ->
                counters.put(
                    pair.get(0).word(Vocabulary.COUNTERS),
                    pair.get(1).whole(Long.MIN_VALUE, Long.MAX_VALUE)));
    return counters;
  }
}
