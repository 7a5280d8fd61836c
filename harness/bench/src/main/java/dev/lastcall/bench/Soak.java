package dev.lastcall.bench;

import dev.lastcall.engine.read.ScenarioReader;
import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Repeats lessons with and without their defects to count wrong verdicts. Every other round has a
 * busy core.
 */
final class Soak {
  private static final int ROUNDS = 20;
  private static final List<String> LESSONS =
      List.of(
          "01-unbounded-queue",
          "11-no-recovery",
          "23-ignore-never-started",
          "27-swallow-interrupt",
          "31-sigkill");

  private final Workshop workshop;
  private final Runner runner;
  private int runs;
  private int wrong;
  private int inconclusive;

  private Soak(Workshop workshop, Runner runner) {
    this.workshop = workshop;
    this.runner = runner;
  }

  static void run(Workshop workshop) throws IOException, InterruptedException {
    Soak soak;
    try (ServiceRuntime runtime = Runtimes.open(Settings.get("runtime").orElse("auto"))) {
      soak = new Soak(workshop, new Runner(runtime, Progress.SILENT));
      for (int round = 1; round <= ROUNDS; round++) {
        soak.round(round, round % 2 == 0);
        System.out.printf(
            Locale.ROOT,
            "%d runs on the %s runtime: %d wrong, %d inconclusive%n",
            soak.runs,
            runtime.name(),
            soak.wrong,
            soak.inconclusive);
      }
    }
    if (soak.wrong > 0 || soak.inconclusive * 50 > soak.runs) {
      System.exit(1);
    }
  }

  private void round(int number, boolean burning) throws IOException, InterruptedException {
    // The burner ends by itself once this process has gone.
    Process burner =
        new ProcessBuilder("sh", "-c", burning ? "while kill -0 $PPID; do :; done" : ":").start();
    try {
      for (String lesson : LESSONS) {
        Path file = Path.of("scenarios/lessons", lesson + ".yaml");
        String text = Files.readString(file);
        Scenario correct = ScenarioReader.read(file);
        Scenario planted =
            correct.withTarget(
                correct.target().withEnv("DEFECT", Workshop.find("# defect: (\\S+)", text)));
        count(correct, lesson + "-correct-" + number, Judgement::verdict, Verdict.PASS);
        String check = Workshop.find("# fails: (\\S+)", text);
        count(
            planted,
            lesson + "-defect-" + number,
            judgement -> judgement.finding(check).verdict(),
            Verdict.FAIL);
      }
    } finally {
      burner.destroyForcibly().waitFor();
    }
  }

  private void count(
      Scenario scenario, String name, Function<Judgement, Verdict> verdictOf, Verdict right) {
    Path folder = workshop.folder().resolve(name);
    runs++;
    try {
      Verdict verdict = verdictOf.apply(runner.run(scenario, folder).judgement());
      if (verdict != right) {
        System.out.println("  " + Words.of(verdict) + ": " + folder);
        wrong += verdict == Verdict.INCONCLUSIVE ? 0 : 1;
        inconclusive += verdict == Verdict.INCONCLUSIVE ? 1 : 0;
      }
    } catch (SetupException e) {
      System.out.println("  no verdict: " + folder + ": " + e.getMessage());
      inconclusive++;
    }
  }
}
