package dev.lastcall.cli.init;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Looks for OpenAPI files in a service and in its project. */
final class ApiSearch {
  static final String DATA_FILE = "(?i).*\\.(json|ya?ml)";

  private static final Pattern VERSION =
      Pattern.compile("(?m)(^|\")(openapi|swagger)\"?\\h*:[\\s\\h]*[\"']?[23]\\.");
  private static final Pattern SKIPPED =
      Pattern.compile("\\..+|node_modules|test|classes|test-classes|lastcall(-runs)?");
  private static final List<String> BUILD_FILES =
      List.of("pom.xml", "build.gradle", "build.gradle.kts", "package.json");
  private static final int DEEPEST = 7;

  /** The service's own, or else its project's. A project's other modules have other APIs. */
  static List<Path> find(Contents contents, Path project) {
    List<Path> own = contents.files(DATA_FILE).stream().filter(ApiSearch::isApi).toList();
    boolean isProject = isModule(project) || Files.exists(project.resolve("Dockerfile"));
    return own.isEmpty() && isProject
        ? inProject(project).stream().filter(ApiSearch::isApi).sorted().toList()
        : own;
  }

  private static List<Path> inProject(Path project) {
    List<Path> files = new ArrayList<>();
    try {
      Files.walkFileTree(
          project,
          Set.of(),
          DEEPEST,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              boolean foreign =
                  isModule(folder) || SKIPPED.matcher(Documents.name(folder)).matches();
              return foreign && !folder.equals(project)
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (Documents.name(file).matches(DATA_FILE) && Files.isRegularFile(file)) {
                files.add(file);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw new SetupException(project + " cannot be read: " + e, e);
    }
    return files;
  }

  private static boolean isModule(Path folder) {
    return BUILD_FILES.stream().map(folder::resolve).anyMatch(Files::exists);
  }

  private static boolean isApi(Path file) {
    try {
      String text = Documents.text(file);
      return VERSION.matcher(text).find() && text.contains("paths");
    } catch (SetupException unreadable) {
      return false;
    }
  }
}
