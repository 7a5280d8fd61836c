package dev.lastcall.probe.weave;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.watch.Hooks;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Weaves each listed class as it loads. One that cannot be woven whole is left as it was. */
public final class Weaver implements ClassFileTransformer {
  private final Map<String, List<Site>> table = new HashMap<>();

  private Weaver() {
    for (SiteTable part :
        List.of(
            new PoolSites(),
            new QueueSites(),
            new JvmSites(),
            new LibrarySites(),
            new FrameworkSites(),
            new BrokerSites())) {
      for (var row : part.byClass.entrySet()) {
        List<Site> earlier = table.putIfAbsent(row.getKey(), row.getValue());
        if (earlier != null) {
          earlier.addAll(row.getValue());
        }
      }
    }
  }

  /** Weaves the listed classes that are loaded already, and the others when they are. */
  public static void install(Instrumentation instrumentation) throws UnmodifiableClassException {
    Weaver weaver = new Weaver();
    instrumentation.addTransformer(weaver, true);
    List<Class<?>> loaded = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (weaver.table.get(type.getName().replace('.', '/')) != null) {
        loaded.add(type);
      }
    }
    instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    List<Site> sites = table.get(name);
    if (sites == null) {
      return null;
    }
    try {
      // Woven code would fail in a loader that hides the boot class path, as OSGi's do.
      Class.forName(Hooks.class.getName(), false, loader);
      return ClassWeaver.weave(bytes, sites);
    } catch (Throwable e) {
      LOG.gap("the probe's hook did not take in " + name + ": " + e);
      return null;
    }
  }
}
