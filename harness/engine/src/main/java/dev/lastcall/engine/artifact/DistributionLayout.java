package dev.lastcall.engine.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder with a start script in {@code bin} and jars in {@code lib}. The script itself is run, so
 * its options count as they do in production. Gradle's ends with {@code exec}, which hands its
 * process, and so the signal, to the JVM.
 */
final class DistributionLayout {
  private static final Pattern ON_CLASS_PATH =
      Pattern.compile("\\$APP_HOME/(lib/[^:\"'$*\\n]+\\.jar)");

  static JavaApp read(Path given, Resources owner) throws IOException {
    Path path = given.toRealPath();
    boolean namesScript =
        Files.isRegularFile(path)
            && requireNonNull(path.getParent()).endsWith("bin")
            && isScript(path);
    Path root;
    if (namesScript) {
      root = path.resolve("../..").normalize();
    } else {
      root = home(Files.isDirectory(path) ? path : Archives.unpack(path, owner), given);
    }
    Path script = namesScript ? path : script(root, given);
    String text = new String(Files.readAllBytes(script), UTF_8);
    Set<Path> files = new LinkedHashSet<>(List.of(script));
    List<String> missing = new ArrayList<>();
    for (String name : ON_CLASS_PATH.matcher(text).results().map(it -> it.group(1)).toList()) {
      if (Files.isRegularFile(root.resolve(name))) {
        files.add(root.resolve(name).normalize());
      } else {
        missing.add(name);
      }
    }
    // Gradle puts the project's own jar first.
    List<Path> first = files.stream().skip(1).limit(1).toList();
    // The command saves its runs there if it starts in this folder.
    Path runs = root.resolve("lastcall-runs");
    JavaApp.filesIn(root).stream().filter(file -> !file.startsWith(runs)).forEach(files::add);
    List<Path> jars = files.stream().filter(file -> file.toString().endsWith(".jar")).toList();
    OwnClasses classes =
        first.isEmpty()
            ? new OwnClasses(new Attributes(), jars, jars)
            : new OwnClasses(JarLayout.manifest(first.get(0)), first, jars);
    // As the kernel would start it, but a zip or a CI artifact may have lost the executable bit.
    String interpreter = text.lines().findFirst().orElseThrow().substring(2).strip();
    return new JavaApp(
        root,
        script,
        List.of(interpreter.split("\\s+", 2)),
        List.copyOf(files),
        Set.of(),
        first,
        classes,
        List.copyOf(missing));
  }

  /** The folder itself, or its only child, as in an archive or in {@code build/install}. */
  private static Path home(Path folder, Path given) throws IOException {
    List<Path> homes =
        isHome(folder)
            ? List.of(folder)
            : children(folder).stream().filter(DistributionLayout::isHome).toList();
    if (homes.size() != 1) {
      throw new SetupException(
          given
              + " is not one distribution, with a start script in bin/ and jars in lib/. Name"
              + " build/install/NAME, which `gradle installDist` builds, or its zip or tar.");
    }
    return homes.get(0);
  }

  private static boolean isHome(Path folder) {
    return Files.isDirectory(folder.resolve("bin")) && Files.isDirectory(folder.resolve("lib"));
  }

  private static Path script(Path root, Path given) throws IOException {
    List<Path> scripts = new ArrayList<>();
    for (Path file : children(root.resolve("bin"))) {
      if (Files.isRegularFile(file) && isScript(file)) {
        scripts.add(file);
      }
    }
    String project = String.valueOf(root.getFileName()).replaceFirst("-\\d.*", "");
    Path usual = root.resolve("bin").resolve(project);
    if (scripts.size() == 1 || scripts.contains(usual)) {
      return scripts.size() == 1 ? scripts.get(0) : usual;
    }
    throw new SetupException(
        scripts.isEmpty()
            ? given + " has no start script in bin/."
            : "%s has several start scripts: %s. Name one of them, in the unpacked folder, under target.distribution."
                .formatted(given, scripts.stream().map(root::relativize).toList()));
  }

  private static boolean isScript(Path file) throws IOException {
    try (InputStream start = Files.newInputStream(file)) {
      return new String(start.readNBytes(16), UTF_8).matches("(?s)#! */.*");
    }
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.sorted().toList();
    }
  }
}
