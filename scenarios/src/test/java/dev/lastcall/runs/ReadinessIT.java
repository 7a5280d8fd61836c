package dev.lastcall.runs;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Task;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Readiness by a port or a log line. */
@Tag("examples")
class ReadinessIT {
  @RegisterExtension static Lastcall lastcall = Lastcall.create();
  @RegisterExtension static Lastcall onProcesses = Lastcall.on("process");
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "{log: listening}"})
  void eachLifeIsAwaitedAndNothingIsAskedAfterTheSignal(String ready) throws IOException {
    Scenario scenario =
        new JobsScenario(folder)
            .target("ready", ready)
            .env("WORK_MS", "100")
            .key("load", "[{rate: 40/s, for: 1s}]")
            .key("stop", "{at: 500ms, grace: 5s, restart: true}")
            .read();

    for (Lastcall on : List.of(lastcall, onProcesses)) {
      RunResult run = on.run(scenario);

      History history = run.history();
      assertThat(history.lives()).hasSize(2).noneMatch(life -> life.ready() == NEVER);
      assertThat(history.marks())
          .extracting(Mark::kind)
          .doesNotContain(Mark.Kind.READY, Mark.Kind.NOT_READY);
      // The second life is stopped as soon as it is ready. Too soon, and it would have no hook yet.
      assertThat(Files.readAllLines(run.folder().resolve("target.log")))
          .filteredOn(line -> line.endsWith(" drained"))
          .hasSize(2);
    }
  }

  @Test
  void aPortThatOnlyAForwarderHoldsIsNotReady() {
    assertThatThrownBy(() -> lastcall.run(withAClosedReadyPort().read()))
        .hasMessageContainingAll("was not ready within 3 s", "Nothing answered on port");
  }

  @Test
  @NeedsContainers
  void anImageWithNoToolsIsJudgedByTheConnectionAlone() throws IOException {
    Scenario closed = inImageWithNoTools(withAClosedReadyPort());
    assertThatThrownBy(() -> lastcall.run(closed)).hasMessageContaining("was not ready within 3 s");

    RunResult run =
        lastcall.run(inImageWithNoTools(new JobsScenario(folder).target("ready", "tcp")));

    assertThat(run.history().tasks()).extracting(Task::answer).containsOnly(Answer.ACCEPTED);
  }

  @Test
  void aLineThatNeverComesIsNamed() {
    JobsScenario jobs =
        new JobsScenario(folder).target("ready", "{log: Up and running}").target("startup", "2s");

    assertThatThrownBy(() -> onProcesses.run(jobs.read()))
        .hasMessageContainingAll("No line of its log holds \"Up and running\"", "The whole log: ");
  }

  private JobsScenario withAClosedReadyPort() {
    return new JobsScenario(folder)
        .env("UNUSED", "${ready-port}")
        .target("ready", "tcp")
        .target("startup", "3s");
  }

  private Scenario inImageWithNoTools(JobsScenario jobs) throws IOException {
    Scenario scenario = jobs.read();
    Path dockerfile = jobs.dockerfileWithNoShell();
    return scenario.withTarget(
        scenario.target().with(Target::artifact, new Artifact.Dockerfile(dockerfile)));
  }
}
