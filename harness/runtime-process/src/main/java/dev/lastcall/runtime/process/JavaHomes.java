package dev.lastcall.runtime.process;

import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.engine.artifact.ReleaseNotice;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the JDK or JRE that runs the target. */
final class JavaHomes {
  private static final Path OWN = Path.of(System.getProperty("java.home"));
  private static final Pattern VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(?:1\\.)?(\\d{1,4})");

  private static final int NEWEST = 99;

  /** The launcher of a release, or for null the harness's own. */
  static Path launcher(@Nullable Integer release) {
    Path home = release == null ? OWN : home(release);
    return home.resolve("bin/java").toAbsolutePath();
  }

  /** The home of the named release, else of the oldest here that can run the application. */
  static Path toRun(JavaApp app, @Nullable Integer named) {
    if (named != null) {
      return home(named).toAbsolutePath();
    }
    Set<Integer> here = installed().keySet();
    int least = app.chosenRelease();
    String none =
        "%s was compiled for Java %s, and this machine has %s. Install it, or set %s to its home."
            .formatted(app.main().getFileName(), least, here, Settings.variable("java." + least));
    int release =
        IntStream.rangeClosed(least, Math.max(least, NEWEST))
            .filter(each -> here.contains(each) || Settings.get("java." + each).isPresent())
            .findFirst()
            .orElseThrow(() -> new SetupException(none));
    ReleaseNotice.chosen(release);
    return home(release).toAbsolutePath();
  }

  private static Path home(int release) {
    String key = "java." + release;
    String variable = Settings.variable(key);
    Optional<Path> chosen = Settings.get(key).map(Path::of);
    if (chosen.isPresent() && release(chosen.get()) != release) {
      throw new SetupException(
          "%s names %s, which is not the home of Java %s."
              .formatted(variable, chosen.get(), release));
    }
    Map<Integer, Path> homes = installed();
    Path home = chosen.orElse(homes.get(release));
    if (home == null) {
      throw new SetupException(
          String.format(
              "target.java asks for Java %s, and this machine has %s. Install it, or set %s to its"
                  + " home.",
              release, homes.keySet(), variable));
    }
    return home;
  }

  /** Homes by release. */
  static Map<Integer, Path> installed() {
    String user = System.getProperty("user.home");
    Stream<Path> named =
        new TreeMap<>(System.getenv())
            .entrySet().stream()
                .filter(variable -> variable.getKey().startsWith("JAVA_HOME"))
                .map(variable -> Path.of(variable.getValue()));
    Stream<Path> usual =
        Stream.of(
                "/usr/lib/jvm",
                "/Library/Java/JavaVirtualMachines",
                user + "/Library/Java/JavaVirtualMachines",
                user + "/.sdkman/candidates/java",
                user + "/.jdks")
            .flatMap(JavaHomes::inside)
            .flatMap(home -> Stream.of(home, home.resolve("Contents/Home")));
    Map<Integer, Path> homes = new TreeMap<>(Map.of(Runtime.version().feature(), OWN));
    Stream.concat(named, usual).forEach(home -> homes.putIfAbsent(release(home), home));
    homes.remove(0);
    return homes;
  }

  private static Stream<Path> inside(String folder) {
    try (Stream<Path> homes = Files.list(Path.of(folder))) {
      return homes.sorted(Comparator.reverseOrder()).toList().stream();
    } catch (IOException e) {
      return Stream.empty();
    }
  }

  /** The release at a home, or 0 if it is no home. */
  private static int release(Path home) {
    try {
      Matcher version = VERSION.matcher(Files.readString(home.resolve("release")));
      return version.find() && Files.isExecutable(home.resolve("bin/java"))
          ? Integer.parseInt(version.group(1))
          : 0;
    } catch (IOException e) {
      return 0;
    }
  }
}
