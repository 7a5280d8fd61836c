package dev.lastcall.report.figures;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.check.LifePart;
import dev.lastcall.check.MessageCounts;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Life;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.NotChecked;
import dev.lastcall.verdict.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A judged run, with the figures that more than one report shows.
 *
 * @param messages null if no task went through a broker
 * @param end the time of the last evidence
 */
public record Figures(
    Ledger ledger,
    List<LifePart> parts,
    Judgement judgement,
    Tally tally,
    @Nullable MessageCounts messages,
    List<PoolUse> pools,
    long end) {

  public static Figures of(History history, Judgement judgement) {
    Ledger ledger = new Ledger(history);
    List<LifePart> parts = LifePart.of(ledger);
    Tally tally = new Tally(ledger, parts, judgement);
    MessageCounts messages = MessageCounts.of(ledger).orElse(null);
    List<PoolUse> pools = parts.stream().flatMap(PoolUse::of).toList();
    return new Figures(ledger, parts, judgement, tally, messages, pools, end(history));
  }

  private static long end(History history) {
    LongStream.Builder times = LongStream.builder();
    history.marks().forEach(mark -> times.add(mark.at()));
    history.tasks().forEach(task -> times.add(task.answered()));
    for (Life life : history.lives()) {
      times.add(life.started()).add(life.signal()).add(life.killed());
      times.add(life.exit() == null ? 0 : life.exit().at());
    }
    return times.build().filter(time -> time != NEVER).reduce(0, Math::max);
  }

  /** When a life exited, or else the end of the evidence. */
  public long endOf(int life) {
    Exit exit = history().lives().get(life).exit();
    return exit == null ? end : exit.at();
  }

  public History history() {
    return ledger.history();
  }

  /** The pools that ran the run's tasks. */
  public List<PoolUse> taskPools() {
    return pools.stream().filter(PoolUse::ranTasks).toList();
  }

  /** How many of those pools' jobs were interrupted, or null if the probe saw no such pool. */
  public @Nullable Long interrupted() {
    return taskPools().isEmpty()
        ? null
        : taskPools().stream().mapToLong(PoolUse::interrupted).sum();
  }

  /** Each replica, or none for a run with no replicas. */
  public List<ReplicaFigures> replicas() {
    return ReplicaFigures.of(this);
  }

  /** The pools of one life that ran the run's tasks. */
  public List<PoolUse> taskPools(int life) {
    return taskPools().stream().filter(use -> use.life() == life).toList();
  }

  Optional<GraceBudget> budget(LifePart part) {
    return GraceBudget.of(part, taskPools(part.life()).stream().map(PoolUse::pool).toList());
  }

  /** Of each stop under load, and of any other that took SIGKILL. */
  public List<GraceBudget> budgets() {
    return parts.stream()
        .flatMap(
            part -> budget(part).filter(it -> !part.outlastedTheLoad() || !it.exited()).stream())
        .toList();
  }

  /** The one of those that took longest. */
  public Optional<GraceBudget> budget() {
    return budgets().stream().max(Comparator.comparingLong(GraceBudget::used));
  }

  /** Why the probe's evidence of the first life, or of some replica, is incomplete, or null. */
  public @Nullable String probeGap() {
    for (LifePart part : parts) {
      String gap = part.history().firstLife().probe().gap();
      if (gap != null && part.life() != Life.UNKNOWN) {
        return about(part.life(), gap);
      }
    }
    return null;
  }

  /** A text, after the name of the replica that it is about if there are replicas. */
  public String about(int life, String text) {
    return history().replicated() ? history().nameOf(life) + ": " + text : text;
  }

  /** The failed checks, then the inconclusive ones. */
  public List<Finding> problems() {
    return Stream.concat(
            judgement.findings(Verdict.FAIL).stream(),
            judgement.findings(Verdict.INCONCLUSIVE).stream())
        .toList();
  }

  /** What the run could not see, a line each, and then in one line the checks that were not on. */
  public List<String> notChecked() {
    List<String> off = judgement.findings(Verdict.SKIPPED).stream().map(Finding::check).toList();
    List<String> lines = new ArrayList<>();
    List<String> unset = new ArrayList<>();
    for (NotChecked item : judgement.notChecked()) {
      if (off.contains(item.id()) && item.unpromised()) {
        unset.add(item.id());
      } else {
        lines.add(item.id() + ": " + item.reason());
      }
    }
    if (!unset.isEmpty()) {
      lines.add(String.join(", ", unset) + ": the scenario makes no such promise");
    }
    return lines;
  }

  /** The run in a few sentences: its tasks, its shutdown and what was done to a recording. */
  public List<String> overview() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s: %s accepted, %s"
            .formatted(Words.count(tally.submitted(), "task"), tally.accepted(), counts(false)));
    lines.add("of those accepted: " + counts(true));
    lines.addAll(brokerLines());
    Long interrupted = interrupted();
    if (interrupted != null) {
      lines.add(
          "%s interrupted, %s handed back at the stop"
              .formatted(Words.count(interrupted, "task"), tally.everHandedBack()));
    }
    replicas().forEach(replica -> lines.add(about(replica.index(), replica.describe())));
    budget().ifPresent(budget -> lines.add(about(budget.life(), budget.describe())));
    history().whereHeld().ifPresent(where -> lines.add("the stop came " + where));
    lines.addAll(ReplayNotes.of(history().plan()));
    if (history().cutShort() != null) {
      lines.add("cut short: " + history().cutShort());
    }
    return lines;
  }

  /** What the brokers showed, in a sentence or two. */
  public List<String> brokerLines() {
    return messages == null ? List.of() : BrokerLines.of(messages, history());
  }

  private String counts(boolean accepted) {
    return Arrays.stream(Ending.values())
        .filter(ending -> ending.accepted() == accepted)
        .filter(ending -> ending != Ending.UNFINISHED || tally.of(ending) > 0)
        .map(ending -> tally.of(ending) + " " + ending.label())
        .collect(Collectors.joining(", "));
  }
}
