package dev.lastcall.engine.search;

import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reduces a failing scenario, a step at a time, for as long as it fails the same check. */
public final class Shrinker {

  /**
   * How long to try.
   *
   * @param budget covers the confirming runs too; no run is cut off to keep it
   * @param repeats how many more times the result must fail
   */
  public record Effort(Duration budget, int repeats) {
    public Effort {
      if (budget.isNegative() || budget.isZero() || repeats < 1) {
        throw new SetupException(
            "Shrinking needs a --budget above zero and at least 1 of --repeats.");
      }
    }
  }

  /**
   * The smallest scenario found.
   *
   * @param attempt its latest failing run
   * @param confirmed whether it failed again in every repeat
   * @param minimal whether every smaller step was tried and did not fail the check
   */
  public record Shrunk(
      Scenario scenario, String check, Attempt attempt, boolean confirmed, boolean minimal) {}

  private record Step(Scenario scenario, Attempt attempt) {}

  private final Effort effort;
  private final Attempt.Runs runs;
  private final InstantSource clock;
  private final Instant deadline;
  private final Deque<Step> trail = new ArrayDeque<>();
  private final Set<Scenario> tried = new HashSet<>();
  private Duration lastRun = Duration.ZERO;
  private Duration failingRun = Duration.ZERO;
  private boolean minimal = true;
  private String check = "";

  private Shrinker(Effort effort, Attempt.Runs runs, InstantSource clock) {
    this.effort = effort;
    this.runs = runs;
    this.clock = clock;
    deadline = clock.instant().plus(effort.budget());
  }

  /**
   * Shrinks a scenario.
   *
   * @param check the check that must go on failing; null for the first that fails
   * @throws SetupException if the scenario does not fail that check to begin with
   */
  public static Shrunk shrink(
      Scenario scenario,
      @Nullable String check,
      Effort effort,
      Attempt.Runs runs,
      InstantSource clock) {
    Shrinker shrinker = new Shrinker(effort, runs, clock);
    shrinker.begin(scenario, check);
    shrinker.reduce();
    return shrinker.confirm();
  }

  /** A scenario's size, such as "1 fault, 200 tasks in 2 s". */
  public static String size(Scenario scenario) {
    return "%s, %s in %s"
        .formatted(
            Words.count(scenario.faults().size(), "fault"),
            Words.count(scenario.tasks(), "task"),
            Words.time(scenario.length()));
  }

  private void begin(Scenario scenario, @Nullable String wanted) {
    Attempt attempt = run(scenario);
    List<String> failed = attempt.failedChecks();
    if (failed.isEmpty() || (wanted != null && !failed.contains(wanted))) {
      throw new SetupException(
          "There is nothing to shrink: the scenario does not fail%s. It %s."
              .formatted((wanted == null ? "" : " " + wanted), attempt.describe()));
    }
    check = wanted != null ? wanted : failed.get(0);
    accept(scenario, attempt);
  }

  /** A shorter load can free a fault, so the reductions go round until none helps. */
  private void reduce() {
    int steps;
    do {
      steps = trail.size();
      for (Reduction reduction : Reduction.values()) {
        boolean smaller;
        do {
          smaller = step(reduction);
        } while (smaller);
      }
    } while (trail.size() > steps);
  }

  private boolean step(Reduction reduction) {
    for (Scenario candidate :
        reduction.candidates(trail.element().scenario()).filter(Loads::allowed).toList()) {
      if (tried.contains(candidate)) {
        continue;
      }
      if (!hasTimeFor(effort.repeats() + 1)) {
        minimal = false;
        return false;
      }
      tried.add(candidate);
      Attempt attempt = run(candidate);
      if (attempt.failedChecks().contains(check)) {
        accept(candidate, attempt);
        return true;
      }
    }
    return false;
  }

  /** A result that fails only sometimes is given up for the one before it. */
  private Shrunk confirm() {
    while (true) {
      Step step = trail.pop();
      Attempt latest = step.attempt();
      int failures = 0;
      for (; failures < effort.repeats(); failures++) {
        Attempt again = run(step.scenario());
        if (!again.failedChecks().contains(check)) {
          break;
        }
        latest = again;
      }
      boolean confirmed = failures == effort.repeats();
      if (confirmed || trail.isEmpty() || !hasTimeFor(effort.repeats())) {
        return new Shrunk(step.scenario(), check, latest, confirmed, minimal && confirmed);
      }
      minimal = false;
    }
  }

  private void accept(Scenario scenario, Attempt attempt) {
    trail.push(new Step(scenario, attempt));
    failingRun = lastRun;
  }

  private boolean hasTimeFor(int count) {
    return !clock.instant().plus(failingRun.multipliedBy(count)).isAfter(deadline);
  }

  private Attempt run(Scenario scenario) {
    Instant start = clock.instant();
    Attempt attempt = runs.run(scenario, size(scenario));
    lastRun = Duration.between(start, clock.instant());
    return attempt;
  }
}
