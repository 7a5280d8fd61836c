package dev.lastcall.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The Spring Boot example, after its owner has followed the page on Gradle. */
record GradleProject(Path folder) {
  static GradleProject create(Path folder) throws IOException {
    String page = Files.readString(Path.of("../../docs/gradle.md"));
    PathUtils.copyDirectory(
        Path.of("spring-boot/src/main"), Files.createDirectories(folder.resolve("src/main")));
    Files.writeString(folder.resolve("settings.gradle.kts"), "rootProject.name = \"mailer\"\n");
    Files.writeString(folder.resolve("build.gradle.kts"), Guide.blocks(page, "kotlin", 1).get(0));
    Files.writeString(folder.resolve("lastcall.yaml"), Guide.blocks(page, "yaml", 1).get(0));
    Path tests = Files.createDirectories(folder.resolve("src/shutdownTest/java"));
    Files.writeString(tests.resolve("ShutdownTest.java"), Guide.blocks(page, "java", 1).get(0));
    return new GradleProject(folder);
  }

  List<Path> reports() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("build/lastcall"))) {
      return files.filter(file -> file.endsWith("report.json")).toList();
    }
  }
}
