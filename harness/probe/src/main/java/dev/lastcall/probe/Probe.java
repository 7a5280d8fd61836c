package dev.lastcall.probe;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.watch.Holds;
import dev.lastcall.probe.watch.PrivateField;
import dev.lastcall.probe.watch.Sampler;
import dev.lastcall.probe.weave.Weaver;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Opens the event file, weaves the hooks and starts the sampler. */
public final class Probe {

  private Probe() {}

  public static void start(String folder, Instrumentation instrumentation) throws IOException {
    LOG.open(folder);
    try {
      Holds.open(folder);
      openWrappers(instrumentation);
      PrivateField.openWith(instrumentation);
      Weaver.install(instrumentation);
      Sampler.start();
    } catch (Throwable e) {
      LOG.gap("the probe could not start: " + e);
    }
  }

  /** Only the boot loader's classes gain this access, and the application does not. */
  private static void openWrappers(Instrumentation instrumentation) {
    Set<Module> probe = Set.of(Probe.class.getModule());
    Map<String, Set<Module>> opens = new HashMap<>();
    for (String name :
        List.of("java.lang", "java.util", "java.util.concurrent", "jdk.internal.vm")) {
      opens.put(name, probe);
    }
    instrumentation.redefineModule(
        Object.class.getModule(), probe, Map.of(), opens, Set.of(), Map.of());
  }
}
