package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.Exit;
import dev.lastcall.history.Life;
import dev.lastcall.history.Plan;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.ReplicaFigures;

/** One replica on the time axis, as {@code lanes.js} reads it. */
final class Lane {
  private final ArrayNode phases;
  private final long end;
  private long reached;

  private Lane(ArrayNode phases, long started, long end) {
    this.phases = phases;
    this.end = end;
    reached = started;
  }

  static void write(ObjectNode json, ReplicaFigures replica, Figures run) {
    Life life = replica.life();
    json.put("name", replica.name()).put("story", replica.describe());
    Lane lane = new Lane(json.putArray("phases"), life.started(), run.endOf(replica.index()));
    lane.until(life.ready(), "starting");
    Plan.Ending stop = run.history().plan().stop();
    // Without a hook the two marks are still a moment apart.
    if (stop != null && stop.traffic() != null) {
      lane.until(Math.min(life.terminating(), life.signal()), "serving");
      lane.until(life.signal(), "preStop");
    } else {
      lane.until(life.signal(), "serving");
    }
    lane.until(NEVER, "stopping");
    Exit exit = life.exit();
    if (exit != null) {
      json.putObject("exit").put("at", exit.at() / 1e6).put("killed", life.killed() != NEVER);
    }
  }

  private void until(long time, String name) {
    long to = Math.min(time, end);
    if (to > reached) {
      phases.addObject().put("name", name).put("from", reached / 1e6).put("to", to / 1e6);
      reached = to;
    }
  }
}
