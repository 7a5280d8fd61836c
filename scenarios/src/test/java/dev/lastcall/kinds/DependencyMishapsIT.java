package dev.lastcall.kinds;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.NeedsToxiproxy;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Harms PostgreSQL or Toxiproxy behind the harness's back, so each test has a process runtime of
 * its own.
 */
@Tag("examples")
class DependencyMishapsIT {
  private static final String POSTGRES = "/bin/postgres";

  private final Set<ProcessHandle> earlier = ProcessHandle.current().descendants().collect(toSet());
  private final ServiceRuntime runtime = Runtimes.open("process");

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @AfterEach
  void closeRuntime() {
    runtime.close();
  }

  @Test
  void tasksThatFailWhileItIsFrozenAreNotHeldAgainstTheTarget() {
    CompletableFuture<Void> loading = new CompletableFuture<>();
    CompletableFuture<Void> thawed =
        loading
            .thenRun(() -> signal(POSTGRES, "STOP"))
            .thenRunAsync(
                () -> signal(POSTGRES, "CONT"), CompletableFuture.delayedExecutor(2, SECONDS));
    Judgement judgement =
        run(new Progress() {
              @Override
              public void counts(String line) {
                loading.complete(null);
              }
            })
            .judgement();

    assertThat(thawed).succeedsWithin(10, SECONDS);
    assertThat(judgement.verdict()).as("%s", folder).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(judgement.finding("run-valid").message())
        .containsPattern("db.* did not answer the harness");
    assertThat(judgement.finding("tasks-succeed").verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(judgement.finding("tasks-succeed").message()).contains("failed");
  }

  @Test
  void oneThatDiesBeforeTheLoadIsNamed() {
    Progress killer =
        new Progress() {
          @Override
          public void step(String what) {
            if (what.equals("starting the target")) {
              // Unlike SIGKILL, this frees its shared memory.
              signal(POSTGRES, "QUIT");
            }
          }
        };

    assertThatThrownBy(() -> run(killer))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("Dependency \"db\" has died");
  }

  @Test
  void aFrozenToxiproxyEndsTheRunWithAClearError() {
    NeedsToxiproxy.on("process");
    Progress freezer =
        new Progress() {
          @Override
          public void step(String what) {
            if (what.startsWith("sending 20 tasks")) {
              signal("toxiproxy", "STOP");
            }
          }
        };

    assertThatThrownBy(
            () -> run(freezer, new Fault("db", Duration.ofSeconds(1), null, new Effect.Down())))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("Toxiproxy has died or stopped answering (no answer in 10 s)");
  }

  private RunResult run(Progress progress, Fault... faults) {
    return new Runner(runtime, progress)
        .run(
            Lastcall.read(Path.of("kinds/database/querying.yaml")).withFaults(List.of(faults)),
            folder.resolve("run"));
  }

  /** Signals the processes of a program that this test's runtime started, and no others. */
  private void signal(String program, String name) {
    List<ProcessHandle> processes =
        ProcessHandle.current()
            .descendants()
            .filter(process -> !earlier.contains(process))
            .filter(process -> process.info().command().orElse("").contains(program))
            .toList();
    assertThat(processes).isNotEmpty();
    String ids = processes.stream().map(process -> " " + process.pid()).collect(joining());
    try {
      new ProcessBuilder("sh", "-c", "kill -" + name + ids).start().onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
