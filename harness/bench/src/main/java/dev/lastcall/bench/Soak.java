package dev.lastcall.bench;

import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Repeats lessons with and without their defects, and every kind of service that must pass, to
 * count wrong verdicts. Every other round has a busy core.
 */
final class Soak {
  private static final String DEFAULT_ROUNDS = "6";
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
    int rounds = rounds();
    Soak soak;
    try (ServiceRuntime runtime = Runtimes.open(Settings.get("runtime").orElse("auto"))) {
      soak = new Soak(workshop, new Runner(runtime, Progress.SILENT));
      for (int round = 1; round <= rounds; round++) {
        soak.round(round, round % 2 == 0);
        Workshop.say(
            "%d runs on the %s runtime: %d wrong, %d inconclusive",
            soak.runs, runtime.name(), soak.wrong, soak.inconclusive);
      }
    }
    if (soak.wrong > 0 || soak.inconclusive * 50 > soak.runs) {
      System.exit(1);
    }
  }

  private static int rounds() {
    String rounds = Settings.get("soak.rounds").orElse(DEFAULT_ROUNDS);
    if (!rounds.matches("[1-9][0-9]{0,3}")) {
      System.err.println("LASTCALL_SOAK_ROUNDS must be a whole number from 1 to 9999.");
      System.exit(3);
    }
    return Integer.parseInt(rounds);
  }

  private void round(int number, boolean burning) throws IOException, InterruptedException {
    // The burner ends by itself once this process has gone.
    Process burner =
        new ProcessBuilder("sh", "-c", burning ? "while kill -0 $PPID; do :; done" : ":").start();
    try {
      lessons(number);
      correctKinds(number);
    } finally {
      burner.destroyForcibly().waitFor();
    }
  }

  /** Defects are on in every other pair of rounds, so that both ways meet the busy core. */
  private void lessons(int number) throws IOException {
    for (String lesson : LESSONS) {
      Path file = Path.of("scenarios/lessons", lesson + ".yaml");
      Scenario correct = ScenarioReader.read(file);
      if ((number - 1) / 2 % 2 == 1) {
        count(correct, lesson + "-correct-" + number, Judgement::verdict, Verdict.PASS);
        continue;
      }
      String text = Files.readString(file);
      String defect = Workshop.find("# defect: (\\S+)", text);
      String check = Workshop.find("# fails: (\\S+)", text);
      count(
          correct.withTarget(correct.target().withEnv("DEFECT", defect)),
          lesson + "-defect-" + number,
          judgement -> judgement.finding(check).verdict(),
          Verdict.FAIL);
    }
  }

  private void correctKinds(int number) throws IOException {
    try (Stream<Path> files = Files.list(Path.of("scenarios/kinds"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".yaml")).sorted().toList()) {
        if (Workshop.find("# verdict: (\\S+)", Files.readString(file)).equals("pass")) {
          Scenario kind = ScenarioReader.read(file);
          count(kind, kind.name() + "-" + number, Judgement::verdict, Verdict.PASS);
        }
      }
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
