package dev.lastcall.engine.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Java installation, which runs programs under the probe. */
record Jvm(int release, Path home) {
  static final Jvm CURRENT =
      new Jvm(Runtime.version().feature(), Path.of(System.getProperty("java.home")));

  /** This JVM, and Java 25 where there is one. */
  static final List<Jvm> ALL =
      Stream.concat(Stream.of(CURRENT), java25().filter(jvm -> CURRENT.release != 25).stream())
          .toList();

  static final Jvm NEWEST = ALL.get(ALL.size() - 1);

  static void install(Path tools) throws IOException {
    for (var file : ProbeAgent.files().entrySet()) {
      Files.write(tools.resolve(file.getKey()), file.getValue());
    }
  }

  Process start(Path tools, String classPath, String... words) throws IOException {
    install(tools);
    return command(tools, classPath, words).start();
  }

  ProcessBuilder command(Path tools, String classPath, String... words) {
    List<String> command = new ArrayList<>();
    command.add(home.resolve("bin/java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath));
    command.addAll(List.of(words));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // The JVM trusts its own classes unless told otherwise, and would not notice bad weaving.
    String own = "-XX:+UnlockDiagnosticVMOptions -XX:+BytecodeVerificationLocal";
    builder
        .environment()
        .put("JAVA_TOOL_OPTIONS", ProbeAgent.javaToolOptions(tools.toString(), own));
    return builder.redirectOutput(tools.resolve("output").toFile());
  }

  /** Runs a program to its end, which must be a clean one. */
  Watched run(Path tools, String classPath, String... words) throws Exception {
    return finish(start(tools, classPath, words), tools);
  }

  Watched run(Path tools, Class<?> main) throws Exception {
    return run(tools, classPath(), main.getName());
  }

  /** Runs a program on the older libraries and this JVM, or on the newest of both. */
  static Watched runGeneration(boolean older, Path tools, String... words) throws Exception {
    return older
        ? CURRENT.run(tools, classPath("older"), words)
        : NEWEST.run(tools, System.getProperty("java.class.path"), words);
  }

  static Watched finish(Process process, Path tools) throws Exception {
    try {
      boolean ended = process.waitFor(2, TimeUnit.MINUTES);
      String output = Files.readString(tools.resolve("output"));
      assertThat(ended && process.exitValue() == 0).as("a clean exit after: %s", output).isTrue();
      return new Watched(
          new Folder(tools).read(), output.replaceFirst("Picked up JAVA_TOOL_OPTIONS.*\\R", ""));
    } finally {
      process.destroyForcibly();
    }
  }

  /** The test programs, and the folders of jars that the build copied for them. */
  static String classPath(String... libraries) {
    return Stream.concat(
            Stream.of("target/test-classes"),
            Stream.of(libraries).map(name -> "target/probed/" + name + "/*"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static Optional<Jvm> java25() {
    File[] installed = new File("/usr/lib/jvm").listFiles();
    return Stream.concat(
            Stream.ofNullable(System.getenv("JAVA_HOME_25_X64")).map(Path::of),
            Stream.ofNullable(installed).flatMap(Stream::of).map(File::toPath))
        .filter(Jvm::isJava25)
        .findFirst()
        .map(home -> new Jvm(25, home));
  }

  private static boolean isJava25(Path home) {
    try {
      return Files.readString(home.resolve("release")).contains("JAVA_VERSION=\"25");
    } catch (IOException noRelease) {
      return false;
    }
  }

  @Override
  public String toString() {
    return "Java " + release;
  }
}
