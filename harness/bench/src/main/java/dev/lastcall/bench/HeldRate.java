package dev.lastcall.bench;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.report.HistoryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The highest open-loop rate that Lastcall and Vegeta each hold against nginx, with hey and wrk.
 */
final class HeldRate {
  private static final int SECONDS = 10;
  private static final double LAG_LIMIT_MILLIS = 10;
  private static final int STEPS = 12;
  private static final String BODY = "{\"id\": \"k3f9-1234\"}";

  private final Workshop workshop;
  private final int port;
  private final String url;
  private final List<String> nginx;

  private HeldRate(Workshop workshop) throws IOException {
    this.workshop = workshop;
    port = Workshop.freePort();
    url = "http://127.0.0.1:" + port + "/jobs";
    Path conf =
        workshop.write(
            "nginx.conf",
            """
            daemon off; master_process off; pid nginx.pid;
            events { worker_connections 16384; }
            http {
              access_log off; keepalive_requests 100000000;
              server { listen 127.0.0.1:%s backlog=4096; location / { return 202; } }
            }
            """
                .formatted(port));
    nginx =
        List.of("nginx", "-e", "stderr", "-p", workshop.folder().toString(), "-c", conf.toString());
  }

  /** The worst second's p99 send lag in milliseconds, or infinity if a task went unanswered. */
  private interface Attempt {
    double lag(int rate) throws IOException, InterruptedException;
  }

  static void run(Workshop workshop) throws IOException, InterruptedException {
    HeldRate bench = new HeldRate(workshop);
    Process server = new ProcessBuilder(bench.nginx).inheritIO().start();
    double hey;
    int vegeta;
    try {
      Workshop.awaitPort(bench.port);
      double wrk = bench.closedLoop("wrk", "-t1", "-c50", "-d" + SECONDS + "s", bench.url);
      hey =
          bench.closedLoop(
              "hey", "-z", SECONDS + "s", "-c", "50", "-m", "POST", "-d", BODY, bench.url);
      Workshop.say("closed loop: wrk %.0f/s, hey %.0f/s", wrk, hey);
      vegeta = highest("vegeta", bench::vegeta, hey);
    } finally {
      server.destroy();
      server.waitFor();
    }

    // Vegeta's overload leaves nearly every local port in TIME_WAIT, which lasts a minute.
    Thread.sleep(65_000);
    int lastcall = highest("lastcall", bench::lastcall, hey);
    Workshop.say(
        "held: Lastcall %d/s, Vegeta %d/s; Lastcall is %.2f of hey",
        lastcall, vegeta, lastcall / hey);
  }

  private double closedLoop(String... words) throws IOException, InterruptedException {
    return Double.parseDouble(Workshop.find("Requests/sec:\\s+([\\d.]+)", workshop.run(words)));
  }

  /** Climbs, because an overload leaves closing sockets that would fail the attempts after it. */
  private static int highest(String who, Attempt attempt, double ceiling)
      throws IOException, InterruptedException {
    int held = 0;
    int misses = 0;
    for (int step = STEPS / 4; step <= STEPS && misses < 2; step++) {
      int rate = 100 * (int) (ceiling * step / STEPS / 100);
      double lag = attempt.lag(rate);
      Workshop.say(
          "  %s at %d/s: p99 lag %.1f ms in the worse of the first second and the whole",
          who, rate, lag);
      if (lag < LAG_LIMIT_MILLIS) {
        held = rate;
        misses = 0;
      } else {
        misses++;
      }
    }
    return held;
  }

  private double lastcall(int rate) throws IOException, InterruptedException {
    Path scenario =
        workshop.write(
            "rate.yaml",
            """
            target: {command: ['%s'], port: %s, probe: false}
            submit: {path: /jobs, body: '{"id": "${id}"}'}
            outcomes: response
            load: [{rate: %s/s, for: %ss}]
            """
                .formatted(String.join("', '", nginx), port, rate, SECONDS));
    workshop.runScenario("", scenario);
    List<Task> tasks = HistoryFile.read(workshop.folder().resolve("rate")).tasks();
    return lag(
        rate,
        tasks.stream()
            .filter(task -> task.answer() == Answer.ACCEPTED)
            .mapToDouble(task -> (task.sent() - task.due()) / 1e3)
            .toArray());
  }

  private double vegeta(int rate) throws IOException, InterruptedException {
    String results = workshop.folder().resolve("results").toString();
    Path csv = workshop.folder().resolve("results.csv");
    workshop.run(
        "vegeta",
        "attack",
        "-rate=" + rate + "/s",
        "-duration=" + SECONDS + "s",
        "-output=" + results,
        "-targets=" + workshop.write("targets", "POST " + url + "\n"),
        "-body=" + workshop.write("body", BODY));
    workshop.run("vegeta", "encode", "-to", "csv", "-output", csv.toString(), results);
    long[] sent;
    try (Stream<String> lines = Files.lines(csv)) {
      sent =
          lines
              .map(line -> line.split(",", 3))
              .filter(row -> row[1].equals("202"))
              .mapToLong(row -> Long.parseLong(row[0]))
              .sorted()
              .toArray();
    }
    // Vegeta records no due time, so its schedule is taken to start at its first request.
    return lag(
        rate,
        IntStream.range(0, sent.length)
            .mapToDouble(n -> (sent[n] - sent[0]) / 1e6 - n * 1e3 / rate)
            .toArray());
  }

  private static double lag(int rate, double[] lags) {
    // Vegeta stops at the duration's end, which can cut off the last few milliseconds.
    return lags.length < rate * SECONDS * 0.999
        ? Double.POSITIVE_INFINITY
        : Math.max(
            Workshop.percentile(0.99, Arrays.stream(lags, 0, rate)),
            Workshop.percentile(0.99, Arrays.stream(lags)));
  }
}
