package dev.lastcall.bench;

import dev.lastcall.engine.probe.ProbeAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What the probe adds to a task, and to a Spring Boot start. */
final class ProbeCost {
  private static final int STARTS = 9;
  private static final String SPRING = "scenarios/examples/spring-boot/target/mailer.jar";

  static void run(Workshop workshop) throws IOException, InterruptedException, RunnerException {
    double bare = nanosPerTask();
    double watched = nanosPerTask(agent(workshop));
    Workshop.say(
        "a task: %.0f ns bare, %.0f ns with the probe: %.2f us more",
        bare, watched, (watched - bare) / 1e3);
    double[] without = new double[STARTS];
    double[] with = new double[STARTS];
    for (int i = 0; i < STARTS; i++) {
      without[i] = springStart("-Dprobe=none");
      with[i] = springStart(agent(workshop));
    }
    double before = Workshop.percentile(0.5, Arrays.stream(without));
    double after = Workshop.percentile(0.5, Arrays.stream(with));
    Workshop.say(
        "a Spring Boot start: %.2f s bare, %.2f s with the probe: %.1f%% more",
        before, after, (after / before - 1) * 100);
  }

  private static String agent(Workshop workshop) throws IOException {
    Path tools = Files.createTempDirectory(workshop.folder(), "tools");
    for (Map.Entry<String, byte[]> file : ProbeAgent.files().entrySet()) {
      Files.write(tools.resolve(file.getKey()), file.getValue());
    }
    return ProbeAgent.javaToolOptions(tools.toString(), null);
  }

  private static double nanosPerTask(String... javaOptions) throws RunnerException {
    // Short enough that the probe's file stays under its limit, past which it would stop writing.
    TimeValue iteration = TimeValue.milliseconds(400);
    return new Runner(
            new OptionsBuilder()
                .include(PoolTasks.class.getName())
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(3)
                .warmupIterations(4)
                .warmupTime(iteration)
                .measurementIterations(5)
                .measurementTime(iteration)
                .jvmArgs(javaOptions)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle()
        .getPrimaryResult()
        .getScore();
  }

  private static double springStart(String option) throws IOException, InterruptedException {
    int port = Workshop.freePort();
    long began = System.nanoTime();
    Process app =
        new ProcessBuilder(
                Workshop.JAVA,
                option,
                "-jar",
                SPRING,
                "--server.address=127.0.0.1",
                "--server.port=" + port)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      Workshop.awaitPort(port);
      return Workshop.secondsSince(began);
    } finally {
      app.destroyForcibly().waitFor();
    }
  }
}
