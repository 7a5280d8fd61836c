package dev.lastcall.examples;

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
