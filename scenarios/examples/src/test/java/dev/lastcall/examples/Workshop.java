package dev.lastcall.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A folder outside the checkout, with a local Maven repository of its own. That shares other
 * people's artifacts with the user's repository through links, and never those of Lastcall.
 */
final class Workshop implements AutoCloseable {
  private final Path folder;
  private final List<Path> links = new ArrayList<>();

  record Result(int exit, String output) {}

  Workshop(Path folder) throws IOException {
    this.folder = folder;
    Path users = Path.of(System.getProperty("maven.repository"));
    Files.createDirectories(repository());
    try (Stream<Path> groups = Files.list(users)) {
      for (Path group : groups.filter(group -> !group.endsWith("dev")).toList()) {
        links.add(Files.createSymbolicLink(repository().resolve(group.getFileName()), group));
      }
    }
  }

  Path resolve(String name) {
    return folder.resolve(name);
  }

  Path repository() {
    return folder.resolve("repository");
  }

  Result maven(Path project, String... goals) throws IOException, InterruptedException {
    String mvn = Path.of(System.getProperty("maven.home"), "bin", "mvn").toString();
    Stream<String> start = Stream.of(mvn, "-B", "-ntp", "-Dmaven.repo.local=" + repository());
    return run(project, Stream.concat(start, Stream.of(goals)).toArray(String[]::new));
  }

  Result gradle(Path project, String task) throws IOException, InterruptedException {
    return run(project, "gradle", "--no-daemon", "-Dmaven.repo.local=" + repository(), task);
  }

  Result run(Path directory, String... command) throws IOException, InterruptedException {
    Path log = Files.createTempFile(folder, "output", ".log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    // The outer build's own folders must not reach a project that is meant to stand alone.
    builder.environment().keySet().removeAll(List.of("MAVEN_PROJECTBASEDIR", "LASTCALL_OUT"));
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      if (!process.waitFor(15, TimeUnit.MINUTES)) {
        throw new AssertionError(String.join(" ", command) + " hangs:\n" + text(log));
      }
      return new Result(process.exitValue(), text(log));
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  private static String text(Path log) throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  @Override
  public void close() throws IOException {
    for (Path link : links) {
      Files.delete(link);
    }
  }
}
