package dev.lastcall.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the benchmarks that the arguments name, or all but the soak. Start it with the run script.
 */
public final class Bench {
  private Bench() {}

  /** One measurement, which prints its figures beside their baselines. */
  interface Benchmark {
    void run(Workshop workshop) throws Exception;
  }

  public static void main(String[] args) throws Exception {
    Map<String, Benchmark> all = new LinkedHashMap<>();
    all.put("rate", HeldRate::run);
    all.put("grpc", PortRates::grpc);
    all.put("h2", PortRates::http2);
    all.put("websocket", PortRates::websocket);
    all.put("rabbitmq", RabbitmqRate::run);
    all.put("kafka", KafkaRate::run);
    all.put("overhead", Overhead::run);
    all.put("probe", ProbeCost::run);
    all.put("scale", Scale::run);
    all.put("journal", Scale::throughTheJournal);
    all.put("trace", TraceReading::run);
    List<String> chosen = args.length == 0 ? List.copyOf(all.keySet()) : List.of(args);
    all.put("soak", Soak::run);
    if (!all.keySet().containsAll(chosen)) {
      System.err.println("Choose from " + String.join(", ", all.keySet()) + ".");
      System.exit(3);
    }
    for (String name : chosen) {
      System.out.println("== " + name);
      requireNonNull(all.get(name))
          .run(new Workshop(Files.createTempDirectory(Path.of("harness/bench/target"), name)));
    }
  }
}
