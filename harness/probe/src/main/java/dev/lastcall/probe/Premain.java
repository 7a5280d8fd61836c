package dev.lastcall.probe;

import java.lang.instrument.Instrumentation;

/** The agent's entry. It alone is compiled for Java 8, so that an old JVM still starts. */
public final class Premain {
  private Premain() {}

  /** Starts the probe, which writes into this folder, or does nothing if it cannot. */
  public static void premain(String folder, Instrumentation instrumentation) {
    try {
      Class.forName("dev.lastcall.probe.Probe")
          .getMethod("start", String.class, Instrumentation.class)
          .invoke(null, folder, instrumentation);
    } catch (Throwable unsupported) {
      // The harness reports the missing event file. The target must start all the same.
    }
  }
}
