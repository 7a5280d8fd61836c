package dev.lastcall.runtime.process;

import dev.lastcall.engine.runtime.Programs;
import dev.lastcall.engine.runtime.RuntimeProvider;
import dev.lastcall.engine.runtime.ServiceRuntime;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The runtime that needs no container engine. */
public final class ProcessProvider implements RuntimeProvider {
  static final String NAME = "process";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Optional<String> unavailable() {
    if (System.getProperty("os.name").startsWith("Windows")) {
      return Optional.of(
          "Windows cannot send SIGTERM to a process. Use Docker, or run Lastcall in WSL.");
    }
    return Programs.canDetach()
        ? Optional.empty()
        : Optional.of("it needs setsid (from util-linux) or perl on PATH.");
  }

  @Override
  public List<String> diagnose() {
    List<String> lines = new ArrayList<>();
    lines.add("Java releases for a jar: " + JavaHomes.installed().keySet());
    LocalProgram.all().map(LocalProgram::diagnose).forEach(lines::add);
    Optional<String> cache = Folders.cache().map(Path::toString);
    lines.add("Cache: " + cache.orElse("none, since there is no home to write to"));
    return lines;
  }

  @Override
  public ServiceRuntime open() {
    return new ProcessRuntime();
  }
}
