package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.check;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;
import static dev.lastcall.engine.probe.subjects.SubjectParts.until;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.jar.Manifest;

/** Programs that make the probe's life hard. The first argument chooses one. */
public final class Hardships {
  private Hardships() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "stuck" -> stuck();
      case "many" -> many(Integer.parseInt(args[1]));
      case "isolated" -> isolated(Path.of(args[1]));
      case "garbage" -> garbage();
      default -> manifest();
    }
  }

  private static void stuck() throws Exception {
    var pool = pool("stuck-");
    SubjectParts.Held held = new SubjectParts.Held();
    Runnable swallower =
        () -> {
          held.run();
          carryOnRegardless();
        };
    new TaskRequests().as(1, () -> pool.execute(swallower));
    held.begun();
    check(System.in.read() >= 0);
    pool.shutdownNow();
  }

  private static void carryOnRegardless() {
    new Semaphore(0).acquireUninterruptibly();
  }

  /** The file must grow on a thread whose interrupt flag is set, and leave the flag set. */
  private static void many(int count) throws Exception {
    var pool = pool("many-", 1000, new ThreadPoolExecutor.CallerRunsPolicy());
    AtomicInteger ran = new AtomicInteger();
    Thread.currentThread().interrupt();
    for (int i = 0; i < count; i++) {
      pool.execute(ran::incrementAndGet);
    }
    check(Thread.interrupted());
    finish(pool);
    System.out.print(ran);
  }

  /** Loads a woven class in a loader that, as OSGi's do, sees only java.* of the boot path. */
  private static void isolated(Path jar) throws Exception {
    try (var loader =
        new URLClassLoader(new URL[] {jar.toUri().toURL()}, null) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
              return loaded;
            }
            return name.startsWith("java.") ? super.loadClass(name, resolve) : findClass(name);
          }
        }) {
      System.out.print(Class.forName("javax.servlet.http.HttpServlet", true, loader).getName());
    }
  }

  private static void garbage() throws Exception {
    List<WeakReference<?>> dropped = useAndDrop();
    until(
        () -> {
          System.gc();
          return dropped.stream().allMatch(reference -> reference.refersTo(null));
        });
    System.out.print("collected");
  }

  private static List<WeakReference<?>> useAndDrop() throws Exception {
    var pool = pool("garbage-");
    SubjectParts.Held held = new SubjectParts.Held().in(pool);
    Runnable cleared = new SubjectParts.Held();
    pool.execute(cleared);
    pool.getQueue().clear();
    held.release();
    finish(pool);
    return List.of(new WeakReference<>(pool), new WeakReference<>(cleared));
  }

  private static void manifest() throws IOException {
    try (InputStream in = Hardships.class.getResourceAsStream("/META-INF/MANIFEST.MF")) {
      System.out.print(new Manifest(in).getMainAttributes().getValue("Bundle-SymbolicName"));
    }
  }
}
