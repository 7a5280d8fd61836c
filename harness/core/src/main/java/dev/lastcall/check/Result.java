package dev.lastcall.check;

import dev.lastcall.history.StackSample;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.util.List;
import java.util.stream.Stream;

/** A finding in the making. */
record Result(
    Verdict verdict,
    String headline,
    List<String> details,
    List<StackSample> stacks,
    String fix,
    boolean tooEasy) {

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

  Result detail(String line) {
    return details(List.of(line));
  }

  Result details(List<String> lines) {
    return new Result(verdict, headline, concat(details, lines), stacks, fix, tooEasy);
  }

  Result stacks(List<StackSample> more) {
    return new Result(verdict, headline, details, concat(stacks, more), fix, tooEasy);
  }

  Result about(String workload) {
    return new Result(
        verdict, "workload \"" + workload + "\": " + headline, details, stacks, fix, tooEasy);
  }

  /** This failure, which the harness's own slowness could have caused, as no verdict. */
  Result excused() {
    return inconclusive(
            headline + ", but the harness was itself held up",
            "Run it on a quieter machine, or lower the load.")
        .details(details);
  }

  Finding as(String check) {
    return new Finding(check, verdict, headline, details, stacks, fix, tooEasy);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
