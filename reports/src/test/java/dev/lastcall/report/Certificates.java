package dev.lastcall.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.check.Judge;
import dev.lastcall.history.Build;
import dev.lastcall.history.Commit;
import dev.lastcall.history.History;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Span;
import dev.lastcall.report.certificate.Certificate;
import dev.lastcall.report.certificate.CertifiedReplicas;
import dev.lastcall.report.certificate.CertifiedRun;
import dev.lastcall.report.certificate.CertifiedScenario;
import dev.lastcall.report.certificate.CertifiedSteps;
import dev.lastcall.verdict.Verdict;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Issues certificates for written-out histories. */
final class Certificates {
  static final String ID = "0123456789abcdef0123456789abcdef01234567";

  static final Plan.Description WORDS =
      new Plan.Description(
          List.of("3 HTTP requests, in a burst of 3."),
          List.of("From 500 ms for 1 s, db has 40 ms more network latency."),
          "The target is stopped 2 s into the load.");

  static final Build BUILD =
      new Build(
          List.of("DB_PASSWORD=[hidden]", "WORKERS=4"),
          new Commit(ID, "git.properties in app.jar", true),
          null,
          new Commit("abc1234", "the scenario's checkout", false));

  static final CertifiedSteps STEPS =
      new CertifiedSteps(
          List.of(
              new CertifiedSteps.Covered(
                  "reply:payments-of-the-shop:12",
                  "after <b>payments</b> had acted on call 12 of a task (POST"
                      + " /charges/of/a/very/long/path/with/no/space/in/it), and before the target"
                      + " heard",
                  "aimed-reply")),
          List.of());

  private Certificates() {}

  static History described(History history, Build build) {
    return history
        .with(History::plan, history.plan().with(Plan::description, WORDS))
        .with(History::provenance, history.provenance().with(Provenance::build, build));
  }

  /** Of runs that must really pass. */
  static Path issue(Path folder, History... runs) {
    for (History run : runs) {
      var judgement = Judge.judge(run);
      assertThat(judgement.verdict()).as("%s", judgement.findings()).isEqualTo(Verdict.PASS);
    }
    return write(folder, runs);
  }

  static Path write(Path folder, History... runs) {
    Provenance any = runs[0].provenance();
    var scenario =
        new CertifiedScenario(
            runs[0].plan().name(),
            "sha256:" + "b".repeat(64),
            any.artifact(),
            "sha256:" + "a".repeat(64),
            CertifiedReplicas.of(runs[0]),
            runs.length == 1 ? null : new Span(300_000, 5_000_000),
            List.of(),
            IntStream.range(0, runs.length)
                .mapToObj(i -> CertifiedRun.of(i + 1, "run-" + i, runs[i], Judge.judge(runs[i])))
                .toList(),
            runs[0].plan().stop() == null ? CertifiedSteps.NONE : STEPS);
    new Certificate(any.version(), any.runtime(), Instant.EPOCH, 0, runs.length, List.of(scenario))
        .write(folder);
    return folder.resolve(Certificate.PAGE);
  }
}
