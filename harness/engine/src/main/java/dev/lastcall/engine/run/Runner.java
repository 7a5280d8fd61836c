package dev.lastcall.engine.run;

import dev.lastcall.check.Judge;
import dev.lastcall.engine.hold.Steps;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.log.Secrets;
import dev.lastcall.engine.runtime.FolderLock;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.TemporaryFolder;
import dev.lastcall.files.read.NamedFiles;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.history.History;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.Reports;
import dev.lastcall.scenario.RuleException;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.verdict.Judgement;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Runs scenarios on a runtime: acts, saves the history, judges it and draws the reports. */
public final class Runner {
  private final ServiceRuntime runtime;
  private final Progress progress;
  private final AtomicBoolean swept = new AtomicBoolean();

  public Runner(ServiceRuntime runtime, Progress progress) {
    this.runtime = runtime;
    this.progress = progress;
  }

  /** Refuses a scenario that cannot run here. Starts nothing. */
  public void requireRunnable(Scenario scenario) {
    admit(scenario);
  }

  /**
   * Runs a scenario, and leaves its evidence and reports in the folder. However it ends, what was
   * seen is saved and what was started is stopped. An earlier run in the folder is replaced.
   *
   * @throws SetupException if the scenario or the machine is at fault, and so there is no verdict
   * @throws RunInterrupted on Ctrl-C or an interrupt
   */
  @SuppressWarnings("try")
  public RunResult run(Scenario scenario, Path folder) {
    Secrets secrets = admit(scenario);
    try (ExitHold hold = ExitHold.take();
        FolderLock lock = RunFolders.prepare(folder)) {
      if (!swept.getAndSet(true)) {
        TemporaryFolder.sweep(TemporaryFolder.usualParent());
      }
      Recorded recorded = record(scenario, folder, secrets);
      Judgement judgement = Judge.judge(recorded.history);
      RuntimeException failure = recorded.failure;
      Reports.write(folder, recorded.history, judgement);
      if (failure != null) {
        if (failure instanceof RunInterrupted && !ExitHold.requested()) {
          Thread.currentThread().interrupt();
        }
        throw failure;
      }
      return new RunResult(recorded.history, judgement, folder);
    }
  }

  /**
   * Learns the steps of a scenario's only workload, from a few tasks. It saves nothing.
   *
   * @throws SetupException if the scenario or the machine is at fault
   * @throws RunInterrupted on Ctrl-C or an interrupt
   */
  @SuppressWarnings("try")
  public Steps steps(Scenario scenario) {
    Secrets secrets = admit(scenario);
    try (ExitHold hold = ExitHold.take();
        TemporaryFolder folder = TemporaryFolder.in(TemporaryFolder.usualParent());
        Run run =
            new Run(
                scenario,
                runtime,
                new RedactedProgress(progress, secrets),
                secrets,
                folder.path())) {
      return run.survey();
    } catch (InterruptedException e) {
      if (!ExitHold.requested()) {
        Thread.currentThread().interrupt();
      }
      throw new RunInterrupted("Interrupted while learning a task's steps.");
    } catch (IOException | SetupException e) {
      throw new SetupException(
          secrets.redact(
              "A task's steps could not be learnt, so no stop can be aimed. " + e.getMessage()));
    } catch (RuntimeException e) {
      throw ownFailure(e, "Please report this", secrets);
    }
  }

  private record Recorded(History history, @Nullable RuntimeException failure) {}

  private Recorded record(Scenario scenario, Path folder, Secrets secrets) {
    try (Run run =
        new Run(scenario, runtime, new RedactedProgress(progress, secrets), secrets, folder)) {
      RuntimeException failure = attempt(run, folder, secrets);
      String why = failure == null ? null : String.valueOf(failure.getMessage());
      History history = run.history(failure instanceof RunInterrupted ? "it was interrupted" : why);
      HistoryFile.write(folder, history);
      run.saveLog();
      return new Recorded(history, failure);
    } catch (IOException e) {
      throw new SetupException("Cannot save the run in " + folder + ": " + e.getMessage(), e);
    }
  }

  /** Performs the run, and returns what ended it early, with no secret in it or in a cause. */
  private static @Nullable RuntimeException attempt(Run run, Path folder, Secrets secrets) {
    RuntimeException interrupted =
        new RunInterrupted("Interrupted. The run so far is in " + folder);
    try {
      run.perform();
      return null;
    } catch (InterruptedException e) {
      return interrupted;
    } catch (SetupException e) {
      return Thread.interrupted() || ExitHold.requested()
          ? interrupted
          : new SetupException(secrets.redact(String.valueOf(e.getMessage())));
    } catch (RuntimeException e) {
      return ownFailure(e, "Please report this, with " + run.dumpThreads(), secrets);
    }
  }

  private static SetupException ownFailure(RuntimeException failure, String plea, Secrets secrets) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return new SetupException(
        "Lastcall itself failed. " + plea + ":\n" + secrets.redact(trace.toString()));
  }

  private Secrets admit(Scenario scenario) {
    Secrets secrets = new Secrets(System::getenv);
    secrets.learn(scenario);
    scenario.target().compose().ifPresent(secrets::learn);
    try {
      ScenarioRules.require(scenario);
      // Asking for each now refuses an unset one before anything starts, and redacts it from then
      // on.
      ScenarioRules.requireVariables(scenario, secrets::learn);
      NamedFiles.require(scenario);
      secrets.learnData(scenario);
      scenario.workloads().forEach(it -> TransportKind.of(it.submit()).require(it));
      requireSupport(scenario);
    } catch (SetupException e) {
      String redacted = secrets.redact(String.valueOf(e.getMessage()));
      throw redacted.equals(e.getMessage()) ? e : new SetupException(redacted);
    }
    return secrets;
  }

  private void requireSupport(Scenario scenario) {
    try {
      runtime.requireSupport(scenario);
    } catch (RuleException e) {
      throw ScenarioReader.located(scenario, e);
    }
  }

  private record RedactedProgress(Progress shown, Secrets secrets) implements Progress {
    @Override
    public void step(String what) {
      shown.step(secrets.redact(what));
    }

    @Override
    public void counts(String line) {
      shown.counts(secrets.redact(line));
    }
  }
}
