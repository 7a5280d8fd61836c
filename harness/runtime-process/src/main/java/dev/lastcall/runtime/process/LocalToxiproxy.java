package dev.lastcall.runtime.process;

import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.Programs;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Toxiproxy's server, from the setting, PATH or the cache, or else built with Go. */
public final class LocalToxiproxy implements LocalProgram {
  private static final String VERSION = "v2.11.0";
  private static final String MODULE = "github.com/Shopify/toxiproxy/v2/cmd/server@" + VERSION;
  private static final String CACHED = "toxiproxy-" + VERSION;
  private static final String SETTING = "toxiproxy";
  private static final String MISSING =
      "Network faults need Toxiproxy's server. Put toxiproxy-server (from"
          + " github.com/Shopify/toxiproxy/releases) on PATH, set "
          + Settings.variable(SETTING)
          + " to its path, or install Go so that Lastcall can build it.";

  @Override
  public String name() {
    return "toxiproxy";
  }

  @Override
  public String diagnose() {
    try {
      return "Toxiproxy: "
          + installed().map(Path::toString).orElseGet(() -> "built with " + go() + " on first use");
    } catch (SetupException e) {
      return "Toxiproxy: missing. " + e.getMessage();
    }
  }

  @Override
  public Started start(Resources owner) {
    String program = locate(owner).toString();
    int port = Ports.any(owner);
    ProcessBuilder server =
        new ProcessBuilder(program, "-host=" + Ports.LOOPBACK, "-port=" + port, "-proxy-metrics");
    server.environment().put("LOG_LEVEL", "error");
    Child child = Child.start(server, new LogTail(), owner);
    child.awaitReady("Toxiproxy", () -> Ports.address(port).outside().answers("/version"));
    return new Started(port, "", child::isAlive);
  }

  static synchronized Path locate(Resources owner) {
    return installed().orElseGet(() -> built(go(), owner).resolve("server"));
  }

  private static Optional<Path> installed() {
    Optional<Path> cached = Folders.cache().map(cache -> cache.resolve(CACHED).resolve("server"));
    return Settings.get(SETTING)
        .map(LocalToxiproxy::named)
        .or(() -> Programs.onPath("toxiproxy-server"))
        .or(() -> cached.filter(Files::isExecutable));
  }

  private static Path named(String path) {
    String problem = Settings.variable(SETTING) + " names " + path + ", which is not a program.";
    return Programs.onPath(path).orElseThrow(() -> new SetupException(problem));
  }

  private static Path go() {
    return Programs.onPath("go").orElseThrow(() -> new SetupException(MISSING));
  }

  private static Path built(Path go, Resources owner) {
    return Folders.cached(
        CACHED,
        owner,
        into -> {
          var install =
              new ProcessBuilder(go.toString(), "install", MODULE).directory(into.toFile());
          install.environment().putAll(Map.of("CGO_ENABLED", "0", "GOBIN", into.toString()));
          if (Folders.cache().isEmpty()) {
            // Go keeps its own caches in the home, which this user cannot write to.
            install.environment().put("HOME", into.toString());
          }
          String purpose = "build Toxiproxy with `go install " + MODULE + "`";
          Child.run(purpose, Duration.ofMinutes(10), install, owner);
        });
  }
}
