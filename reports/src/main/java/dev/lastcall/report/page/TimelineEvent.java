package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.PoolUse;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * A moment or a stretch on the time axis.
 *
 * @param kind "fault", "stop", "pool" or "deadline", which decides how it is drawn
 * @param until the end of a stretch; for a moment, the same as {@code at}
 * @param ofReplica whether it is one replica's, whose lane stands for it on the time axis
 */
record TimelineEvent(String label, String kind, long at, long until, boolean ofReplica) {

  /** The label of a deadline that the target did not live to see. */
  static final String GRACE_ENDS = "grace ends";

  /** The run's faults and turning points, in order. */
  static List<TimelineEvent> of(Figures run) {
    History history = run.history();
    List<TimelineEvent> events = new ArrayList<>();
    for (AppliedFault fault : history.faults()) {
      String label =
          fault.target() + ": " + fault.effect() + (fault.touched() ? "" : " (met no traffic)");
      events.add(
          new TimelineEvent(
              label, "fault", fault.began(), Math.min(fault.ended(), run.end()), false));
    }
    if (history.replicated()) {
      events.addAll(ofReplicas(run));
    } else {
      events.addAll(ofLife(run, 0));
      if (history.firstLife().killed() == NEVER) {
        long ends = run.budget().map(b -> b.began() + Math.max(b.grace(), b.used())).orElse(NEVER);
        events.add(moment(GRACE_ENDS, "deadline", ends));
      }
      events.add(moment("restart", "stop", history.restarted()));
    }
    return events.stream()
        .filter(event -> event.at != NEVER)
        .sorted(Comparator.comparingLong(TimelineEvent::at))
        .toList();
  }

  private static List<TimelineEvent> ofReplicas(Figures run) {
    History history = run.history();
    List<TimelineEvent> events = new ArrayList<>();
    events.add(moment("rollout begins", "stop", history.timeOf(Mark.Kind.ROLLOUT_BEGAN)));
    for (int life = 0; life < history.lives().size(); life++) {
      List<TimelineEvent> own = new ArrayList<>();
      if (history.isReplacement(life)) {
        own.add(moment("start", "pool", history.lives().get(life).started()));
        own.add(moment("ready", "pool", history.lives().get(life).ready()));
      }
      own.addAll(ofLife(run, life));
      for (TimelineEvent it : own) {
        events.add(new TimelineEvent(run.about(life, it.label), it.kind, it.at, it.until, true));
      }
    }
    events.add(moment("rollout ends", "stop", history.timeOf(Mark.Kind.ROLLOUT_ENDED)));
    return events;
  }

  private static List<TimelineEvent> ofLife(Figures run, int index) {
    Life life = run.history().lives().get(index);
    List<TimelineEvent> events = new ArrayList<>();
    Plan.Ending stop = run.history().plan().stop();
    if (stop != null) {
      if (stop.traffic() != null) {
        events.add(moment("termination begins", "stop", life.terminating()));
      }
      // A crash test ends the replicas that are left in the ordinary way.
      boolean spared =
          stop.signal().equals("KILL")
              && run.parts().stream()
                  .anyMatch(part -> part.life() == index && part.outlastedTheLoad());
      events.add(moment("SIG" + (spared ? "TERM" : stop.signal()), "stop", life.signal()));
    }
    List<PoolUse> pools = run.taskPools(index);
    for (PoolUse use : pools) {
      String of = pools.size() == 1 ? "" : " \"" + use.pool().name() + "\"";
      events.add(moment("shutdown()" + of, "pool", use.pool().shutdown()));
      events.add(moment("shutdownNow()" + of, "pool", use.pool().shutdownNow()));
      events.add(moment("pool" + of + " terminated", "pool", use.pool().terminated()));
    }
    Exit exit = life.exit();
    if (exit != null) {
      String label = "exit " + exit.code() + (exit.oomKilled() ? ", out of memory" : "");
      events.add(moment(label, "stop", exit.at()));
    }
    events.add(moment("grace ends, SIGKILL", "deadline", life.killed()));
    return events;
  }

  private static TimelineEvent moment(String label, String kind, long at) {
    return new TimelineEvent(label, kind, at, at, false);
  }

  /** A time on the page's clock, which is also the log's. */
  static String clock(long micros) {
    return micros == NEVER ? "never" : String.format(Locale.ROOT, "%.3f s", micros / 1e6);
  }

  String when() {
    return until == at ? clock(at) : clock(at) + " to " + clock(until);
  }

  void writeTo(ObjectNode json) {
    json.put("label", Text.line(label)).put("kind", kind).put("ofReplica", ofReplica);
    json.put("at", Json.seconds(at)).put("until", Json.seconds(until));
  }
}
