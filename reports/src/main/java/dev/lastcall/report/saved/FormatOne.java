package dev.lastcall.report.saved;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Call;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Life;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Schedule;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Span;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.history.Tolerances;
import dev.lastcall.history.Wording;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A history of format 1, which had one life and kept that life's moments among the marks. What it
 * did not record is given the value that claims the least.
 */
record FormatOne(
    JsonNode plan,
    JsonNode provenance,
    @Nullable OldExit exit,
    @Nullable String cutShort,
    @Nullable String probeGap,
    List<Task> tasks,
    List<Outcome> outcomes,
    List<Span> polls,
    List<Span> stalls,
    List<OldMark> marks,
    List<OldFault> faults,
    List<Call> calls,
    BitSet received,
    List<Pool> pools,
    List<Job> jobs,
    List<StackSample> stacks,
    List<Schedule> schedules) {

  private static final Set<String> MOMENTS_OF_A_LIFE =
      Set.of("terminating", "signal", "delivered", "killed", "restarted");
  private static final int KILLED = 137;
  private static final int SENT = 4;

  /** The columns that rows have gained. A request counts as written once it was sent. */
  private static final Map<String, Function<List<@Nullable Object>, @Nullable Object>> NEW_COLUMNS =
      Map.of(
          "life",
          row -> 0,
          "written",
          row -> row.get(SENT),
          "replySize",
          row -> Task.UNMEASURED,
          "wording",
          row -> Wording.NONE,
          "woken",
          row -> false,
          "origin",
          row -> Job.Origin.UNKNOWN,
          "noticed",
          row -> false,
          "scheduled",
          row -> NEVER);

  /** One flag stood for the memory limit, which ends in SIGKILL, and for words in the log. */
  record OldExit(long at, int code, boolean outOfMemory) {
    Exit upgraded() {
      return new Exit(at, code, outOfMemory && code == KILLED, outOfMemory && code != KILLED);
    }
  }

  record OldMark(String kind, long at) {}

  record OldFault(
      String target, String effect, long planned, long began, long ended, boolean touched) {
    AppliedFault upgraded() {
      return new AppliedFault(
          target,
          effect,
          planned,
          began,
          ended,
          touched ? Map.of(AppliedFault.Counter.TRAFFIC, 1L) : Map.of());
    }
  }

  /** Reads what follows the format's number. */
  static History read(JsonParser json) throws IOException {
    RecordReader in = new RecordReader(json, NEW_COLUMNS, new HashMap<>());
    FormatOne old = in.fields(FormatOne.class);
    if (old.provenance instanceof ObjectNode fields) {
      fields.putNull("build");
    }
    Provenance provenance = in.convert(old.provenance, Provenance.class, "provenance");
    return new History(
        old.upgradedPlan(in),
        provenance,
        Tolerances.UNMEASURED,
        old.lives(provenance.digest()),
        old.tasks,
        old.outcomes,
        List.of(),
        List.of(),
        old.polls,
        old.stalls,
        List.of(),
        old.marksOfTheRun(in),
        old.faults.stream().map(OldFault::upgraded).toList(),
        old.calls,
        List.of(),
        null,
        old.cutShort);
  }

  /** Adds the fields that a plan has gained. */
  private Plan upgradedPlan(RecordReader in) throws IOException {
    if (plan.get("stop") instanceof ObjectNode stop) {
      boolean restart = in.convert(stop.path("restart"), Boolean.class, "restart");
      stop.put("restart", restart ? "always" : "never").putArray("leftOut");
    }
    for (JsonNode each : plan.path("workloads")) {
      if (each instanceof ObjectNode load && load.get("expect") instanceof ObjectNode expect) {
        boolean synchronous = in.convert(load.path("synchronous"), Boolean.class, "synchronous");
        load.put("carrier", "http").remove("synchronous");
        Sight.Kind kind = synchronous ? Sight.Kind.RESPONSE : Sight.Kind.UNKNOWN;
        load.set("sight", Json.object(Sight.plain(kind)).put("kind", Words.of(kind)));
        JsonNode errors = expect.put("failed", 0.0).putNull("resets").path("errors");
        expect.putObject("errors").<ObjectNode>set("max", errors).putArray("statuses");
      }
    }
    if (plan instanceof ObjectNode fields) {
      fields.putNull("replicas").putNull("description").putArray("composeUnseen");
    }
    return in.convert(plan, Plan.class, "plan");
  }

  private List<Mark> marksOfTheRun(RecordReader in) throws IOException {
    List<Mark> kept = new ArrayList<>();
    for (OldMark mark : marks) {
      if (!MOMENTS_OF_A_LIFE.contains(mark.kind)) {
        kept.add(new Mark(in.convert(new TextNode(mark.kind), Mark.Kind.class, "marks"), mark.at));
      }
    }
    // A living target was waited for until nothing was owed, so for any task still owed it ran out.
    boolean waited = moment("settling") != NEVER && (exit == null || moment("restarted") != NEVER);
    if (waited && moment("ended") != NEVER) {
      kept.add(new Mark(Mark.Kind.SETTLE_RAN_OUT, moment("ended")));
    }
    return kept;
  }

  private List<Life> lives(String artifact) {
    Life first =
        new Life(
            0,
            artifact,
            true,
            0,
            0,
            moment("terminating"),
            moment("signal"),
            moment("delivered"),
            moment("killed"),
            exit == null ? null : exit.upgraded(),
            new ProbeEvidence(
                probeGap, received, List.of(), pools, jobs, stacks, schedules, Map.of(), null),
            null);
    long restarted = moment("restarted");
    ProbeEvidence unwatched = ProbeEvidence.absent("it did not watch this life");
    return restarted == NEVER
        ? List.of(first)
        : List.of(
            first,
            new Life(
                0, artifact, true, restarted, restarted, NEVER, NEVER, NEVER, NEVER, null,
                unwatched, null));
  }

  private long moment(String kind) {
    return marks.stream()
        .filter(m -> m.kind.equals(kind))
        .mapToLong(OldMark::at)
        .min()
        .orElse(NEVER);
  }
}
