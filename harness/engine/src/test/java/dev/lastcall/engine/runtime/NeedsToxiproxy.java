package dev.lastcall.engine.runtime;

import static org.junit.jupiter.api.Assumptions.abort;

/** For tests of network faults on processes: a machine with Docker need not have Go as well. */
public final class NeedsToxiproxy {
  private NeedsToxiproxy() {}

  /** Skips the test aloud if this runtime cannot get Toxiproxy, unless nothing may be skipped. */
  public static void on(String runtime) {
    boolean missing =
        runtime.equals("process")
            && Runtimes.providers().stream()
                .filter(provider -> provider.name().equals(runtime))
                .flatMap(provider -> provider.diagnose().stream())
                .anyMatch(line -> line.startsWith("Toxiproxy: missing"));
    if (missing && !Settings.isOn("require.containers")) {
      String reason = "Skipped a test on processes: it needs Go, or toxiproxy-server on PATH.";
      System.out.println(reason);
      abort(reason);
    }
  }
}
