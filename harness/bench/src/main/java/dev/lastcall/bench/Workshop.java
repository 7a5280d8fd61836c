package dev.lastcall.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** A benchmark's scratch folder, and the programs that it runs. */
record Workshop(Path folder) {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String LASTCALL =
      Path.of("harness/cli/target/lastcall/bin/lastcall").toAbsolutePath().toString();

  Workshop {
    folder = folder.toAbsolutePath();
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** Runs a program to its end, and returns what it printed. */
  String run(String... words) throws IOException, InterruptedException {
    return outputOf(new ProcessBuilder(words));
  }

  private String outputOf(ProcessBuilder program) throws IOException, InterruptedException {
    Path output = folder.resolve("output");
    program.redirectErrorStream(true).redirectOutput(output.toFile()).start().waitFor();
    return Files.readString(output);
  }

  /** Runs the command in a JVM of its own, as a user would. */
  String lastcall(String javaOptions, String... args) throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder(LASTCALL);
    command.command().addAll(List.of(args));
    command.environment().put("LASTCALL_JAVA_OPTS", javaOptions);
    return outputOf(command);
  }

  /** Runs a scenario as local processes, into this folder. */
  String runScenario(String javaOptions, Path file) throws IOException, InterruptedException {
    return lastcall(javaOptions, "run", file.toString(), "--runtime=process", "--out=" + folder);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on this class path.
  static void say(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  static String find(String regex, String text) {
    Matcher match = Pattern.compile(regex).matcher(text);
    if (!match.find()) {
      throw new IllegalStateException("Expected " + regex + " in:\n" + text);
    }
    return match.group(1);
  }

  static double percentile(double share, DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted[(int) Math.ceil(share * sorted.length) - 1];
  }

  static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  static void awaitPort(int port) {
    org.awaitility.Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
  }
}
