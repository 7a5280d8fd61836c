package dev.lastcall.examples;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.io.file.PathUtils;
import org.xml.sax.InputSource;

/** The Spring Boot example, after its owner has followed the guide. */
record UsersProject(Path folder) {
  private static final Path EXAMPLE = Path.of("spring-boot");

  static UsersProject create(Path folder, String bootVersion, String configuration)
      throws IOException {
    Guide guide = Guide.read();
    Path main = Files.createDirectories(folder.resolve("src/main"));
    PathUtils.copyDirectory(EXAMPLE.resolve("src/main"), main);
    Files.move(
        main.resolve("resources/application-" + configuration + ".properties"),
        main.resolve("resources/application.properties"));
    Files.writeString(
        folder.resolve("pom.xml"),
        Files.readString(EXAMPLE.resolve("pom.xml"))
            .replaceFirst("<version>.*</version>", "<version>" + bootVersion + "</version>")
            .replace("</dependencies>", guide.dependency() + "</dependencies>")
            .replace("</plugins>", guide.plugin() + "</plugins>"));
    Files.writeString(folder.resolve("lastcall.yaml"), guide.scenario());
    Path tests = Files.createDirectories(folder.resolve("src/test/java"));
    Files.writeString(tests.resolve("ShutdownIT.java"), guide.test());
    return new UsersProject(folder);
  }

  /** Leaves out the aimed runs, each of which starts the service once more. */
  UsersProject withoutAiming() throws IOException {
    Path test = folder.resolve("src/test/java/ShutdownIT.java");
    Files.writeString(test, Files.readString(test).replace("runs(3)", "runs(3).withoutAiming()"));
    return this;
  }

  /** Adds a test that starts every kind of server, which the guide's scenario does not. */
  UsersProject withServers() throws IOException {
    Files.writeString(
        folder.resolve("servers.yaml"),
        Files.readString(folder.resolve("lastcall.yaml"))
            + "\ndependencies: {db: postgres, mail: http}\nfaults: [{target: db, latency: 5ms}]\n");
    Files.writeString(
        folder.resolve("src/test/java/ServersIT.java"),
        """
        import dev.lastcall.junit.Lastcall;

        class ServersIT {
          @org.junit.jupiter.api.extension.RegisterExtension static Lastcall lastcall = Lastcall.create();

          @org.junit.jupiter.api.Test
          void start() {
            var run = lastcall.run(Lastcall.read(java.nio.file.Path.of("servers.yaml")));
            System.out.println("Faults applied: " + run.history().faults().size());
          }
        }
        """);
    return this;
  }

  /** Adds these modules, and has its test only read a scenario that needs one. */
  UsersProject readingOnly(List<String> modules) throws IOException {
    String junit = Guide.read().dependency();
    String more =
        modules.stream()
            .map(it -> junit.replace("lastcall-junit", "lastcall-" + it))
            .collect(joining());
    Path pom = folder.resolve("pom.xml");
    Files.writeString(pom, Files.readString(pom).replace(junit, junit + more));
    Path scenario = folder.resolve("lastcall.yaml");
    Files.writeString(scenario, Files.readString(scenario) + "\ndependencies: {bus: kafka}\n");
    Files.writeString(
        folder.resolve("src/test/java/ShutdownIT.java"),
        """
        class ShutdownIT {
          @org.junit.jupiter.api.Test
          void read() {
            dev.lastcall.junit.Lastcall.read(java.nio.file.Path.of("lastcall.yaml")).dependency("bus");
          }
        }
        """);
    return this;
  }

  /** The class path that its test really ran with. */
  List<Path> classPath() throws XPathExpressionException {
    Path report = folder.resolve("target/failsafe-reports/TEST-ShutdownIT.xml");
    String path =
        XPathFactory.newInstance()
            .newXPath()
            .evaluate(
                "//property[@name='java.class.path']/@value",
                new InputSource(report.toUri().toString()));
    return Stream.of(path.split(File.pathSeparator)).map(Path::of).toList();
  }

  /** The files of this name among its runs. */
  List<Path> saved(String name) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("target/lastcall"))) {
      return files.filter(file -> file.endsWith(name)).toList();
    }
  }
}
