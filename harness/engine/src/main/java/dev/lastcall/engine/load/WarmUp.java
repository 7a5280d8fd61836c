package dev.lastcall.engine.load;

import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs each transport before the clock starts, since a cold JIT would make the first second of the
 * load late. The work is in proportion to the rate, and is done once a JVM.
 */
public final class WarmUp {
  private static final int FEWEST = 200;

  /** A steep load needs optimized code, and it takes this many tasks to get it. */
  private static final int TO_OPTIMIZE = 150_000;

  private static final Map<Class<?>, Integer> done = new ConcurrentHashMap<>();

  private WarmUp() {}

  /** How many tasks warm a transport for this load. */
  public static int tasksFor(Arrivals coming) {
    return coming.steep() ? TO_OPTIMIZE : Math.max(FEWEST, coming.busiestSecond() * 2);
  }

  public static void transports(List<Workload> workloads, Arrivals coming)
      throws IOException, InterruptedException {
    // The command's launcher sets this. A JVM that runs someone's tests is left as it is.
    if (System.getProperty("lastcall.home") != null) {
      Optimizer.use(coming.steep());
    }
    int wanted = tasksFor(coming);
    for (Workload workload : workloads) {
      TransportKind kind = TransportKind.of(workload.submit());
      int missing = wanted - done.getOrDefault(kind.getClass(), 0);
      if (missing > 0) {
        kind.warmUp(missing);
        done.merge(kind.getClass(), missing, Integer::sum);
      }
    }
  }
}
