package dev.lastcall.runtime.process;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.engine.runtime.TemporaryFolder;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the runtime keeps files: for one owner, or for good in the user's cache. */
final class Folders {
  /** A private folder that goes with its owner or the harness. Its path fits in a JVM option. */
  static Path temporary(Resources owner) {
    Path parent = TemporaryFolder.usualParent();
    try {
      return guarded(parent, owner);
    } catch (IOException e) {
      throw new SetupException("Cannot make a folder in " + parent + ": " + e, e);
    }
  }

  private static Path guarded(Path parent, Resources owner) throws IOException {
    Path folder = owner.add(TemporaryFolder.in(parent), TemporaryFolder::close).path();
    owner.add(new Guard("guard-folder.sh", folder.toString()), Guard::release);
    return folder;
  }

  /** The cache. Empty if none is set, and the user has no home that could hold one. */
  static Optional<Path> cache() {
    return Settings.get("cache")
        .map(set -> Path.of(set).toAbsolutePath())
        .or(() -> absolute(System.getenv("XDG_CACHE_HOME")).map(all -> all.resolve("lastcall")))
        .or(
            () ->
                absolute(System.getenv("HOME"))
                    .or(() -> absolute(System.getProperty("user.home")))
                    .filter(Files::isDirectory)
                    .map(home -> home.resolve(".cache/lastcall"))
                    .filter(Folders::canBeWritten));
  }

  /** Java's user.home is "?" for a user with no passwd entry. */
  private static Optional<Path> absolute(@Nullable String path) {
    return Optional.ofNullable(path).map(Path::of).filter(Path::isAbsolute);
  }

  private static boolean canBeWritten(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent)
        .filter(Files::exists)
        .findFirst()
        .filter(Files::isWritable)
        .isPresent();
  }

  /**
   * A folder in the cache, filled on first use. It appears whole, even when two builds race. With
   * no cache, it is filled each time and goes with the owner.
   */
  static Path cached(String name, Resources owner, Consumer<Path> fill) {
    Optional<Path> cache = cache();
    if (cache.isEmpty()) {
      Path folder = temporary(owner);
      fill.accept(folder);
      return folder;
    }
    TemporaryFolder.sweep(cache.get());
    Path folder = cache.get().resolve(name);
    if (Files.isDirectory(folder)) {
      return folder;
    }
    try (Resources scratch = new Resources()) {
      Path draft = guarded(Files.createDirectories(cache.get()), scratch).resolve(name);
      fill.accept(Files.createDirectory(draft));
      Files.move(draft, folder);
    } catch (IOException e) {
      if (!Files.isDirectory(folder)) {
        throw new SetupException(
            "Cannot write to %s (%s). Set %s to a folder that can be written."
                .formatted(cache.get(), e, Settings.variable("cache")),
            e);
      }
    }
    return folder;
  }
}
