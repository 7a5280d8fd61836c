package dev.lastcall.cli;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** An executable jar, and what its contents say about how to start it. */
record ServiceJar(Path file, boolean springBoot, boolean actuator) {

  static ServiceJar at(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new SetupException("There is no file " + file + ". Build the service first.");
    }
    String problem =
        " is not a jar that `java -jar` can start: it has no manifest with a Main-Class.";
    return open(file).orElseThrow(() -> new SetupException(file + problem));
  }

  /** The one executable jar that Maven or Gradle has built in a project. */
  static ServiceJar builtIn(Path project) {
    List<ServiceJar> jars =
        Stream.of("target", "build/libs")
            .map(project::resolve)
            .filter(Files::isDirectory)
            .flatMap(folder -> in(folder).stream())
            .toList();
    if (jars.size() != 1) {
      List<String> names = jars.stream().map(jar -> jar.file().toString()).toList();
      String found = names.isEmpty() ? "no executable jar" : String.join(" and ", names);
      throw new SetupException(
          "Found "
              + found
              + " in target/ and build/libs/. Name the service, as in `lastcall init app.jar` or"
              + " `lastcall init shop/orders:1.4`.");
    }
    return jars.get(0);
  }

  private static List<ServiceJar> in(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".jar"))
          .sorted()
          .flatMap(file -> open(file).stream())
          .toList();
    } catch (IOException e) {
      throw new SetupException(folder + " cannot be read: " + e, e);
    }
  }

  private static Optional<ServiceJar> open(Path file) {
    try (JarFile jar = new JarFile(file.toFile())) {
      boolean actuator =
          jar.stream().anyMatch(it -> it.getName().contains("/spring-boot-actuator"));
      return Optional.ofNullable(jar.getManifest())
          .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
          .map(
              main -> new ServiceJar(file, main.startsWith("org.springframework.boot."), actuator));
    } catch (IOException notAJar) {
      return Optional.empty();
    }
  }
}
