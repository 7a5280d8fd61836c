package dev.lastcall.report.saved;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.databind.node.ObjectNode;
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
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads format 1, which had one life and kept that life's moments among the marks. What it did not
 * record is given the value that claims the least.
 */
final class FormatOne {

  private static final Set<String> MOMENTS_OF_A_LIFE =
      Set.of("terminating", "signal", "delivered", "killed", "restarted");
  private static final int KILLED = 137;

  private final Tables in;
  private final Map<String, Long> moments = new HashMap<>();

  FormatOne(Tables in) {
    this.in = in;
  }

  History read() throws IOException {
    Plan plan = PlanFormat.plan(upgraded(in.field("plan")));
    Provenance provenance = PlanFormat.provenance(in.field("provenance"));
    Exit exit = in.field("exit").orNull(FormatOne::exit);
    String cutShort = in.field("cutShort").orNull(SavedValue::text);
    String gap = in.field("probeGap").orNull(SavedValue::text);
    List<Task> tasks =
        in.table(
            "tasks",
            row -> HistoryReader.task(row, plan, 0, row.get(4).timeOrNever(), Task.UNMEASURED));
    List<Outcome> outcomes =
        in.table("outcomes", row -> HistoryReader.outcome(row, tasks, Wording.NONE));
    List<Span> polls = in.table("polls", HistoryReader::span);
    List<Span> stalls = in.table("stalls", HistoryReader::span);
    List<Mark> marks = marks(exit);
    List<AppliedFault> faults =
        in.table(
            "faults",
            row ->
                HistoryReader.fault(
                    row, row.get(5).flag() ? Map.of(AppliedFault.Counter.TRAFFIC, 1L) : Map.of()));
    List<Call> calls = in.table("calls", row -> HistoryReader.call(in, row, tasks));
    List<Life> lives = lives(provenance.digest(), exit, probe(gap, tasks));
    return new History(
        plan,
        provenance,
        Tolerances.UNMEASURED,
        lives,
        tasks,
        outcomes,
        List.of(),
        List.of(),
        polls,
        stalls,
        List.of(),
        marks,
        faults,
        calls,
        cutShort);
  }

  /** Adds the fields that a plan has gained. */
  private static SavedValue upgraded(SavedValue plan) {
    if (plan.get("stop").node() instanceof ObjectNode stop) {
      stop.put("restart", plan.get("stop").get("restart").flag() ? "always" : "never")
          .putArray("leftOut");
    }
    for (SavedValue load : plan.get("workloads").list(each -> each)) {
      if (load.node() instanceof ObjectNode node
          && load.get("expect").node() instanceof ObjectNode expect) {
        node.set(
            "sight",
            PlanFormat.write(
                Sight.plain(
                    load.get("synchronous").flag() ? Sight.Kind.RESPONSE : Sight.Kind.UNKNOWN)));
        expect.put("failed", 0.0).putNull("resets").putArray("errorStatuses");
      }
    }
    return plan;
  }

  /** One flag stood for the memory limit, which ends in SIGKILL, and for words in the log. */
  private static Exit exit(SavedValue exit) {
    int code = exit.get("code").atLeast(Integer.MIN_VALUE);
    boolean memory = exit.get("outOfMemory").flag();
    return new Exit(
        exit.get("at").time(), code, memory && code == KILLED, memory && code != KILLED);
  }

  private List<Mark> marks(@Nullable Exit exit) throws IOException {
    List<Mark> marks = new ArrayList<>();
    for (SavedValue row : in.table("marks", each -> each)) {
      if (MOMENTS_OF_A_LIFE.contains(row.get(0).text())) {
        moments.merge(row.get(0).text(), row.get(1).timeOrNever(), Math::min);
      } else {
        marks.add(new Mark(row.get(0).word(Vocabulary.MARKS), row.get(1).timeOrNever()));
      }
    }
    // A living target was waited for until nothing was owed, so for any task still owed it ran out.
    if (marks.stream().anyMatch(mark -> mark.kind() == Mark.Kind.SETTLING)
        && (exit == null || moment("restarted") != NEVER)) {
      marks.stream()
          .filter(mark -> mark.kind() == Mark.Kind.ENDED)
          .findFirst()
          .ifPresent(end -> marks.add(new Mark(Mark.Kind.SETTLE_RAN_OUT, end.at())));
    }
    return marks;
  }

  private ProbeEvidence probe(@Nullable String gap, List<Task> tasks) throws IOException {
    LifeReader rows = new LifeReader(in, tasks);
    BitSet received = rows.received();
    List<Pool> pools = in.table("pools", LifeReader::pool);
    List<Job> jobs = in.table("jobs", row -> rows.job(row, pools, false, Job.Origin.UNKNOWN));
    List<StackSample> stacks =
        in.table("stacks", row -> rows.stack(row.get(0).index(0, jobs), row));
    List<Schedule> schedules = in.table("schedules", row -> LifeReader.schedule(row, pools, false));
    return new ProbeEvidence(gap, received, pools, jobs, stacks, schedules, Map.of(), null);
  }

  private List<Life> lives(String artifact, @Nullable Exit exit, ProbeEvidence probe) {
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
            exit,
            probe);
    long restarted = moment("restarted");
    ProbeEvidence unwatched = ProbeEvidence.absent("it did not watch this life");
    return restarted == NEVER
        ? List.of(first)
        : List.of(
            first,
            new Life(
                0, artifact, true, restarted, restarted, NEVER, NEVER, NEVER, NEVER, null,
                unwatched));
  }

  private long moment(String name) {
    return moments.getOrDefault(name, NEVER);
  }
}
