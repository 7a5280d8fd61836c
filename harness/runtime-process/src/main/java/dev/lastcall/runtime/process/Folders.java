package dev.lastcall.runtime.process;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Where the runtime keeps files: for one owner, or for good in the user's cache. */
final class Folders {
  private Folders() {}

  /** A private folder that goes with its owner or the harness. Its path fits in a JVM option. */
  static Path temporary(Resources owner) {
    String usual = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath().toString();
    Path parent = Path.of(usual.matches("[\\w/.-]+") ? usual : "/tmp");
    try {
      Path folder = Files.createTempDirectory(parent, "lastcall-");
      owner.add(new Guard("guard-folder.sh", folder.toString()), Guard::release);
      return folder;
    } catch (IOException e) {
      throw new SetupException("Cannot make a folder in " + parent + ": " + e, e);
    }
  }

  static Path cache() {
    return Settings.get("cache")
        .map(Path::of)
        .or(
            () ->
                Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                    .filter(home -> !home.isBlank())
                    .map(home -> Path.of(home, "lastcall")))
        .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache", "lastcall"))
        .toAbsolutePath();
  }

  /** A folder in the cache, filled on first use. It appears whole, even when two builds race. */
  static Path cached(String name, Consumer<Path> fill) {
    Path folder = cache().resolve(name);
    if (Files.isDirectory(folder)) {
      return folder;
    }
    try (Resources scratch = new Resources()) {
      Path draft = Files.createTempDirectory(Files.createDirectories(cache()), "draft-");
      scratch.add(new Guard("guard-folder.sh", draft.toString()), Guard::release);
      fill.accept(draft);
      Files.move(draft, folder);
    } catch (IOException e) {
      if (!Files.isDirectory(folder)) {
        throw new SetupException(
            "Cannot write to "
                + cache()
                + " ("
                + e
                + "). Set "
                + Settings.variable("cache")
                + " to a folder that can be written.",
            e);
      }
    }
    return folder;
  }
}
