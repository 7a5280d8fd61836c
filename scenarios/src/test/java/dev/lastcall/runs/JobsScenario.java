package dev.lastcall.runs;

import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** A scenario file for {@link Jobs}, with whichever keys a test changes. */
final class JobsScenario {
  private final Path folder;
  private final Map<String, String> env =
      new LinkedHashMap<>(Map.of("PORT", "${port}", "HOST", "${host}", "WORK", "${work}"));
  private final Map<String, String> target =
      new LinkedHashMap<>(Map.of("jar", "jobs.jar", "ready", "/health"));
  private final Map<String, String> keys =
      new LinkedHashMap<>(
          Map.of(
              "submit", "{path: /jobs, body: '${id}'}",
              "outcomes", "{file: '${work}/done.txt'}",
              "load", "[{burst: 6}]"));

  JobsScenario(Path folder) {
    this.folder = folder;
  }

  JobsScenario env(String name, String value) {
    env.put(name, value);
    return this;
  }

  JobsScenario target(String key, String yaml) {
    target.put(key, yaml);
    return this;
  }

  JobsScenario key(String key, String yaml) {
    keys.put(key, yaml);
    return this;
  }

  Scenario read() throws IOException {
    return Lastcall.read(write());
  }

  Path write() throws IOException {
    pack();
    StringBuilder yaml = new StringBuilder("target:\n  env:\n");
    env.forEach((name, value) -> yaml.append("    %s: '%s'\n".formatted(name, value)));
    target.forEach((key, value) -> yaml.append("  %s: %s\n".formatted(key, value)));
    keys.forEach((key, value) -> yaml.append("%s: %s\n".formatted(key, value)));
    return Files.writeString(folder.resolve("jobs.yaml"), yaml);
  }

  Path dockerfileWithNoShell() throws IOException {
    pack();
    return Files.writeString(
        folder.resolve("Dockerfile"),
        """
        ARG JAVA_NOSHELL_IMAGE=gcr.io/distroless/java17-debian12:nonroot
        FROM $JAVA_NOSHELL_IMAGE
        COPY jobs.jar /jobs.jar
        CMD ["/jobs.jar"]
        """);
  }

  private void pack() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Jobs.class.getName());
    try (JarOutputStream jar =
            new JarOutputStream(Files.newOutputStream(folder.resolve("jobs.jar")), manifest);
        InputStream code = Jobs.class.getResourceAsStream("Jobs.class")) {
      jar.putNextEntry(new JarEntry(Jobs.class.getName().replace('.', '/') + ".class"));
      code.transferTo(jar);
    }
  }
}
