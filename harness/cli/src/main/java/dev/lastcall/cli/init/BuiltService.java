package dev.lastcall.cli.init;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what Maven or Gradle has built: an executable jar, a Quarkus folder or a distribution. */
final class BuiltService {
  private static final String QUARKUS = "quarkus-run.jar";

  /** The service that a file or a folder is, or that was built in the folder. */
  static Artifact at(Path path) {
    if (!Files.exists(path)) {
      throw new SetupException("There is no file " + path + ". Build the service first.");
    }
    if (Files.isRegularFile(path.resolve(QUARKUS))) {
      return new Artifact.Jar(path.resolve(QUARKUS));
    }
    if (isDistribution(path)
        || path.toString().matches("(?i).*(\\.(zip|tar|tgz|tar\\.gz)|bin/[^/.]+)")) {
      return new Artifact.Distribution(path);
    }
    return Files.isDirectory(path) ? onlyIn(path) : new Artifact.Jar(path);
  }

  static Artifact onlyIn(Path project) {
    List<Path> found = in(project);
    if (found.size() != 1) {
      String names = found.stream().map(Path::toString).collect(Collectors.joining(" and "));
      throw new SetupException(
          "Found "
              + (found.isEmpty() ? "no executable jar or distribution" : names)
              + " in target/ and build/. Name the service, as in `lastcall init app.jar`, `lastcall"
              + " init shop/orders:1.4` or `lastcall init compose.yaml`.");
    }
    return at(found.get(0));
  }

  static List<Path> in(Path project) {
    List<Path> distributions =
        children(project.resolve("build/install")).stream()
            .filter(BuiltService::isDistribution)
            .toList();
    // A jar that a distribution also holds may need the rest of it.
    Predicate<Path> installed =
        jar ->
            distributions.stream()
                .anyMatch(it -> Files.exists(it.resolve("lib").resolve(Documents.name(jar))));
    Stream<Path> jars =
        Stream.of("target", "target/quarkus-app", "build", "build/libs", "build/quarkus-app")
            .flatMap(folder -> children(project.resolve(folder)).stream())
            .filter(file -> Documents.name(file).matches("(?!original-).*\\.[jw]ar"))
            .filter(installed.negate().and(BuiltService::isExecutable));
    return Stream.concat(jars, distributions.stream()).toList();
  }

  static Path path(Artifact artifact) {
    return artifact instanceof Artifact.Jar jar
        ? jar.file()
        : ((Artifact.Distribution) artifact).path();
  }

  /** The folder whose target/ or build/ holds it. */
  static Optional<Path> projectOf(Path built) {
    return Stream.iterate(built.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
        .limit(4)
        .filter(folder -> folder.endsWith("target") || folder.endsWith("build"))
        .findFirst()
        .map(Path::getParent);
  }

  static List<Path> children(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    } catch (IOException e) {
      throw new SetupException(folder + " cannot be read: " + e, e);
    }
  }

  private static boolean isDistribution(Path folder) {
    return Files.isDirectory(folder.resolve("bin")) && Files.isDirectory(folder.resolve("lib"));
  }

  private static boolean isExecutable(Path file) {
    try (JarFile jar = new JarFile(file.toFile())) {
      return jar.getManifest() != null
          && jar.getManifest().getMainAttributes().containsKey(Attributes.Name.MAIN_CLASS);
    } catch (IOException notAJar) {
      return false;
    }
  }
}
