package dev.lastcall.junit;

import dev.lastcall.engine.run.OutputFolder;
import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.RunFolders;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.report.OutputFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What all tests of one JUnit launch share: the warm runtimes, and the folder for their runs. */
@SuppressWarnings("deprecation") // JUnit 5.12 closes only a CloseableResource.
final class Session implements ExtensionContext.Store.CloseableResource, AutoCloseable {
  private final Map<String, ServiceRuntime> runtimes = new HashMap<>();
  private final Set<String> names = new HashSet<>();
  private @Nullable OutputFolder out;

  synchronized ServiceRuntime runtime(String choice) {
    return runtimes.computeIfAbsent(choice, Runtimes::open);
  }

  Runner runner(String choice) {
    return new Runner(runtime(choice), Progress.SILENT);
  }

  /** A folder that no other run of this launch has, even one of the same scenario. */
  synchronized Path folderFor(String scenario) {
    String name = scenario;
    for (int n = 2; !names.add(name.toLowerCase(Locale.ROOT)); n++) {
      name = scenario + "-" + n;
    }
    return out().path().resolve(name);
  }

  /** Announces runs that are about to begin, for the launch's index. */
  void begin(List<Path> runs) {
    out().begin(runs);
  }

  private synchronized OutputFolder out() {
    if (out == null) {
      Path path =
          Settings.get("out")
              .map(Path::of)
              .orElseGet(() -> RunFolders.byDefault(Path.of("target", "lastcall")));
      out = OutputFolder.claim(path, List.of(), OutputFiles.INDEX);
    }
    return out;
  }

  @Override
  public synchronized void close() {
    try (OutputFolder folder = out) {
      runtimes.values().forEach(ServiceRuntime::close);
      if (folder != null) {
        folder.finish();
      }
    } finally {
      runtimes.clear();
      out = null;
    }
  }
}
