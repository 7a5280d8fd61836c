package dev.lastcall.probe;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;

/** The agent's entry. It alone is compiled for Java 8, so that an old JVM still starts. */
public final class Premain {
  private Premain() {}

  /** Starts the probe, which writes into this folder, or does nothing if it cannot. */
  public static void premain(String folder, Instrumentation instrumentation) {
    URL jar = Premain.class.getProtectionDomain().getCodeSource().getLocation();
    // A loader of its own, or the application would share the access that BootClasses takes.
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar}, null)) {
      loader
          .loadClass("dev.lastcall.probe.BootClasses")
          .getMethod("define", URL.class, Instrumentation.class)
          .invoke(null, jar, instrumentation);
      Class.forName("dev.lastcall.probe.Probe", true, null)
          .getMethod("start", String.class, Instrumentation.class)
          .invoke(null, folder, instrumentation);
    } catch (Throwable unsupported) {
      // The harness reports the missing event file. The target must start all the same.
    }
  }
}
