package dev.lastcall.report.certificate;

import dev.lastcall.report.write.Links;
import dev.lastcall.scenario.Words;
import java.util.List;

/**
 * The steps of a task at which a scenario's stop was aimed.
 *
 * @param leftOut the steps that were not tried, and why
 */
public record CertifiedSteps(List<Covered> covered, List<String> leftOut) {
  /** For a scenario with no stop. */
  public static final CertifiedSteps NONE = new CertifiedSteps(List.of(), List.of());

  /**
   * One passing run.
   *
   * @param step as {@code lastcall run --aim} takes it
   * @param where to follow "the stop came"
   * @param folder relative to the certificate
   */
  public record Covered(String step, String where, String folder) {
    String link() {
      return Links.toReport(folder);
    }
  }

  boolean anyCovered() {
    return !covered.isEmpty();
  }

  boolean anyLeftOut() {
    return !leftOut.isEmpty();
  }

  List<String> claims() {
    return covered.isEmpty()
        ? List.of()
        : List.of(
            "The steps are those that three calm tasks all took, and a hold lasts at most 400 ms"
                + " after the signal. A race at another point, or one that needs a longer wait,"
                + " could be left.");
  }

  String conclusion() {
    return "It also passed %s at a calm load, stopped while a task was held at one of its steps."
        .formatted(Words.count(covered.size(), "run"));
  }
}
