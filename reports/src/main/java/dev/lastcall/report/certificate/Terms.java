package dev.lastcall.report.certificate;

import static dev.lastcall.scenario.Words.time;
import static java.util.stream.Collectors.joining;

import dev.lastcall.history.History;
import dev.lastcall.history.Plan;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario holds its target to, and what it lets pass.
 *
 * @param killed whether the stop is a SIGKILL, which leaves no shutdown to judge
 */
public record Terms(List<Limit> limits, List<String> allowances, boolean killed) {

  /** A figure that the scenario gives a check. */
  public record Limit(String check, String text) {}

  static Terms of(History history) {
    Plan plan = history.plan();
    Plan.Ending stop = plan.stop();
    List<Limit> limits = new ArrayList<>();
    List<String> allowances = new ArrayList<>();
    boolean faults = !history.faults().isEmpty();
    for (Plan.Load load : plan.workloads()) {
      String whose = plan.workloads().size() > 1 ? load.name() + ": " : "";
      limits(load.expect(), (check, text) -> limits.add(new Limit(check, whose + text)));
      allowances(load.expect(), faults, stop != null, text -> allowances.add(whose + text));
    }
    if (faults) {
      allowances.add("Any task that meets a fault may end as failed.");
    }
    if (stop != null) {
      limits.add(new Limit("exit-in-grace", time(stop.grace())));
      if (stop.traffic() != null) {
        limits.add(new Limit("serves-while-terminating", time(stop.traffic())));
      }
      if (stop.restart() == Stop.Restart.NEVER) {
        allowances.add("Work that is handed back need not be seen to resume (restart: false).");
      }
    }
    return new Terms(limits, allowances, stop != null && stop.signal().equals("KILL"));
  }

  /** The figures that a check was held to, or empty. */
  String limitOf(String check) {
    return limits.stream()
        .filter(limit -> limit.check.equals(check))
        .map(Limit::text)
        .collect(joining("; "));
  }

  private static void limits(Expect expect, BiConsumer<String, String> limit) {
    BiConsumer<String, @Nullable Duration> window =
        (check, length) -> {
          if (length != null) {
            limit.accept(check, time(length));
          }
        };
    window.accept("pool-terminated", expect.drain());
    window.accept("interrupts-honored", expect.interrupt());
    window.accept("intake-closed", expect.intake());
    window.accept("recovers", expect.recovery());
    if (expect.capacity() != null) {
      limit.accept("bounded-admission", Words.count(expect.capacity(), "task"));
    }
    Expect.Rejections rejections = expect.rejections();
    if (rejections != null) {
      Duration within = rejections.within();
      limit.accept(
          "bounded-rejections",
          share(rejections.max()) + (within == null ? "" : ", each within " + time(within)));
    }
    if (expect.context() != null) {
      limit.accept("context-propagated", expect.context());
    }
    if (expect.resets() != null) {
      limit.accept("explicit-answers", share(expect.resets()) + " of requests cut");
    }
  }

  private static void allowances(
      Expect expect, boolean faults, boolean stopped, Consumer<String> allow) {
    if (expect.failed() > 0) {
      allow.accept(upTo(expect.failed(), "accepted tasks may fail for no reason (expect.failed)."));
    }
    Expect.Errors errors = expect.errors();
    if (errors.max() > 0) {
      String statuses = errors.statuses().stream().map(String::valueOf).collect(joining(" or "));
      String what = statuses.isEmpty() ? "any error, or no answer" : "status " + statuses;
      allow.accept(upTo(errors.max(), "tasks may get " + what + " (expect.errors)."));
    }
    if (expect.resets() != null && expect.resets() > 0) {
      allow.accept(upTo(expect.resets(), "written requests may be cut (expect.resets)."));
    }
    if (expect.duplicates()) {
      allow.accept("A task may be done more than once (expect.duplicates).");
    }
    if (expect.rejections() != null && expect.rejections().max() > 0) {
      allow.accept(upTo(expect.rejections().max(), "tasks may be rejected (expect.rejections)."));
    }
    if (stopped && expect.drain() != null) {
      allow.accept(
          "A task that is unfinished %s after the signal may be given up as failed (expect.drain)."
              .formatted(time(expect.drain())));
    }
    if (faults && expect.recovery() != null) {
      allow.accept(
          "A task that comes within %s of a fault's end may fail (expect.recovery)."
              .formatted(time(expect.recovery())));
    }
    if (expect.pool() != null) {
      allow.accept("Only the pool \"" + expect.pool() + "\" is judged (expect.pool).");
    }
  }

  private static String upTo(double share, String rest) {
    return "Up to " + share(share) + " of " + rest;
  }

  /** Exact, so that a small allowance never reads as none. */
  private static String share(double share) {
    return Words.decimal(share * 100, 6) + "%";
  }
}
