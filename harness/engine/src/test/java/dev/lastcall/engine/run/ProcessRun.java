package dev.lastcall.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.runtime.RuntimeProvider;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;
import org.assertj.core.api.AbstractStringAssert;

/** A whole run of a test's own class as the target. It gets its port, and then one word. */
public record ProcessRun(Judgement judgement) {
  public static ProcessRun of(Path folder, Class<?> main, String word, String ready, String rest)
      throws IOException {
    String target =
        """
        target:
          command: ['%s', -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, %s, '${port}', '%s']
          env: {CLASSPATH: '%s', WORK: '${work}'}
          ready: %s
        """
            .formatted(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                main.getName(),
                word,
                System.getProperty("java.class.path"),
                ready);
    Path file = Files.writeString(folder.resolve("scenario.yaml"), target + rest);
    try (ServiceRuntime runtime =
        ServiceLoader.load(RuntimeProvider.class).findFirst().orElseThrow().open()) {
      return new ProcessRun(
          new Runner(runtime, Progress.SILENT)
              .run(ScenarioReader.read(file), folder.resolve("run"))
              .judgement());
    }
  }

  public ProcessRun passes() {
    assertThat(judgement.findings())
        .filteredOn(finding -> finding.verdict().compareTo(Verdict.PASS) > 0)
        .extracting(Finding::message)
        .isEmpty();
    return this;
  }

  /** Goes on to the check's message. */
  public AbstractStringAssert<?> fails(String check) {
    Finding finding = judgement.finding(check);
    assertThat(finding.verdict()).as(finding.message()).isEqualTo(Verdict.FAIL);
    return assertThat(finding.message());
  }
}
