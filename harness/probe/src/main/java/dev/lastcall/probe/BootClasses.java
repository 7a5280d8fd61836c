package dev.lastcall.probe;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Gives the probe's classes to the boot loader, where the JDK's woven code can reach them. A longer
 * boot class path would do so too, but then the JVM refuses the target's CDS archive.
 */
public final class BootClasses {
  private BootClasses() {}

  /** Throws if they are there already, so the probe starts once however often it is named. */
  public static void define(URL jar, Instrumentation instrumentation) throws Exception {
    var exports = Map.of("jdk.internal.misc", Set.of(BootClasses.class.getModule()));
    instrumentation.redefineModule(
        Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
    Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
    Object unsafe = type.getMethod("getUnsafe").invoke(null);
    Method define =
        type.getMethod(
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ClassLoader.class,
            ProtectionDomain.class);
    try (ZipFile zip = new ZipFile(new File(jar.toURI()))) {
      Queue<ZipEntry> left = new ArrayDeque<>(Collections.list(zip.entries()));
      for (int deferred = 0; !left.isEmpty(); ) {
        ZipEntry entry = left.remove();
        try {
          if (entry.getName().endsWith(".class")) {
            byte[] bytes = zip.getInputStream(entry).readAllBytes();
            define.invoke(unsafe, null, bytes, 0, bytes.length, null, null);
          }
          deferred = 0;
        } catch (InvocationTargetException e) {
          // Its superclass may come later in the jar.
          if (!(e.getCause() instanceof NoClassDefFoundError) || ++deferred > left.size()) {
            throw e;
          }
          left.add(entry);
        }
      }
    }
  }
}
