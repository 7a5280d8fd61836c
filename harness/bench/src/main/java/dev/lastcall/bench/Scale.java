package dev.lastcall.bench;

import dev.lastcall.check.Judge;
import dev.lastcall.history.History;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.Reports;
import java.io.IOException;
import java.nio.file.Path;

/** A million tasks in a 512 MB heap, and how the time to check and report grows with the tasks. */
public final class Scale {
  private static final String HEAP = "-Xmx512m";

  private Scale() {}

  static void run(Workshop workshop) throws IOException, InterruptedException {
    double small = logged(workshop, 100_000);
    double large = logged(workshop, 1_000_000);
    Workshop.say("check and report: ten times the tasks take %.1f times as long", large / small);
  }

  /** Every outcome is a call to WireMock, so one entry dropped from its journal is a lost task. */
  static void throughTheJournal(Workshop workshop) throws IOException, InterruptedException {
    measure(
        workshop,
        1_000_000,
        2_500,
        ", '${api.url}'",
        "dependencies: {api: {http: {}}}\noutcomes: {calls: api}");
  }

  private static double logged(Workshop workshop, int tasks)
      throws IOException, InterruptedException {
    return measure(workshop, tasks, 5_000, "", "outcomes: {log: 'done ${id}'}");
  }

  private static double measure(
      Workshop workshop, int tasks, int rate, String args, String outcomes)
      throws IOException, InterruptedException {
    Path scenario =
        workshop.write(
            "scale.yaml",
            """
            target:
              command: ['%s', -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -Dsun.net.httpserver.maxIdleConnections=10000, -cp, '%s', %s, '${port}'%s]
            submit: {path: /jobs, body: '${id}'}
            %s
            load: [{rate: 0/s, to: %s/s, for: 4s}, {rate: %s/s, for: %ss}]
            """
                .formatted(
                    Workshop.JAVA,
                    Path.of("harness/bench/target/classes").toAbsolutePath(),
                    QuickService.class.getName(),
                    args,
                    outcomes,
                    rate,
                    rate,
                    tasks / rate - 2));
    String printed = workshop.runScenario(HEAP, scenario);
    System.out.println(Workshop.find("(\\w+ scale on .*\\n.*\\n.*)", printed));
    String saved = workshop.folder().resolve("scale").toString();
    String checked =
        workshop.run(Workshop.JAVA, HEAP, "-cp", Workshop.CLASS_PATH, Scale.class.getName(), saved);
    System.out.print(checked);
    return Double.parseDouble(Workshop.find("in ([\\d.]+) s", checked));
  }

  /** Checks and reports a saved run, timed without the JVM's own start. */
  public static void main(String[] args) {
    Path folder = Path.of(args[0]);
    long began = System.nanoTime();
    History history = HistoryFile.read(folder);
    Reports.write(folder, history, Judge.judge(history));
    Workshop.say(
        "  %d tasks, %d outcomes and %d jobs read, checked and reported in %.2f s",
        history.tasks().size(),
        history.outcomes().size(),
        history.firstLife().probe().jobs().size(),
        Workshop.secondsSince(began));
  }
}
