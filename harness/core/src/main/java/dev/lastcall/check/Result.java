package dev.lastcall.check;

import dev.lastcall.history.StackSample;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A finding in the making. */
record Result(
    Verdict verdict,
    String headline,
    List<String> details,
    List<StackSample> stacks,
    String fix,
    boolean tooEasy) {

  private static final int MOST_DETAILS = 6;
  private static final String HELD_UP = "Run it on a quieter machine, or lower the load.";

  static Result pass(String headline) {
    return new Result(Verdict.PASS, headline, List.of(), List.of(), "", false);
  }

  static Result fail(String headline, String fix) {
    return new Result(Verdict.FAIL, headline, List.of(), List.of(), fix, false);
  }

  static Result inconclusive(String reason, String change) {
    return new Result(Verdict.INCONCLUSIVE, reason, List.of(), List.of(), change, false);
  }

  /** No promise was broken, but the target was not pressed hard enough to tell. */
  static Result tooEasy(String reason, String change) {
    return new Result(Verdict.INCONCLUSIVE, reason, List.of(), List.of(), change, true);
  }

  /** The run could not have failed the check, and promised nothing that would. */
  static Result notChecked(String reason) {
    return new Result(Verdict.SKIPPED, reason, List.of(), List.of(), "", false);
  }

  /** The failure, as sure as the verdict on its measure is, or nothing if that passed. */
  static Optional<Result> unless(Verdict measured, Supplier<Result> failure) {
    return measured == Verdict.PASS
        ? Optional.empty()
        : Optional.of(failure.get().judged(measured));
  }

  /** The worst of the results, with the others of its verdict folded in, so that none is hidden. */
  static Result worst(List<Result> results) {
    Verdict worst = results.stream().map(Result::verdict).reduce(Verdict.SKIPPED, Verdict::worse);
    return results.stream().filter(r -> r.verdict == worst).reduce(Result::and).orElseThrow();
  }

  private Result and(Result other) {
    String fixes = fix.contains(other.fix) ? fix : (fix + " " + other.fix).strip();
    return new Result(verdict, headline, details, stacks, fixes, tooEasy && other.tooEasy)
        .detail(other.headline)
        .details(other.details)
        .stacks(other.stacks);
  }

  Result advising(String other) {
    return new Result(verdict, headline, details, stacks, other, tooEasy);
  }

  Result detail(String line) {
    return details(List.of(line));
  }

  Result detailIf(boolean applies, String line) {
    return applies ? detail(line) : this;
  }

  Result details(List<String> lines) {
    return new Result(verdict, headline, concat(details, lines), stacks, fix, tooEasy);
  }

  Result stacks(List<StackSample> more) {
    return new Result(verdict, headline, details, concat(stacks, more), fix, tooEasy);
  }

  /** With only its first few lines, as a target may have a pool for every task. */
  Result brief() {
    List<String> lines =
        details.stream().distinct().filter(line -> !line.equals(headline)).toList();
    List<String> kept =
        lines.size() <= MOST_DETAILS
            ? lines
            : concat(
                lines.subList(0, MOST_DETAILS),
                List.of("and " + (lines.size() - MOST_DETAILS) + " more lines like these"));
    return new Result(verdict, headline, kept, stacks, fix, tooEasy);
  }

  Result about(String part) {
    return new Result(verdict, part + ": " + headline, details, stacks, fix, tooEasy);
  }

  /** This failure, or no verdict if the bounds of its measure lie on both sides of the limit. */
  Result judged(Verdict measured) {
    return measured == Verdict.FAIL
        ? this
        : inconclusive(
                headline + ", but the harness or one of its dependencies was itself held up",
                HELD_UP)
            .details(details);
  }

  /** Whether it is a failure, or would be one had nothing been held up. */
  boolean accuses() {
    return verdict == Verdict.FAIL || fix.contains(HELD_UP);
  }

  Finding as(String check) {
    return new Finding(check, verdict, headline, details, stacks, fix, tooEasy);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
