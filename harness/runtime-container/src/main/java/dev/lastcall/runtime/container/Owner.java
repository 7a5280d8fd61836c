package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.runtime.Digest;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The harness that a container, network, volume or image belongs to, as a label holds it.
 *
 * @param place differs between harnesses that cannot see each other's processes
 * @param birth tells the process from a later one with its id
 */
record Owner(String place, long pid, String birth) {
  static final String LABEL = "dev.lastcall.owner";

  private static final Path PROC = Path.of("/proc");
  private static final Pattern TEXT = Pattern.compile("(\\w+)-(\\d{1,18})-(\\w+)");

  static Owner self() {
    long pid = ProcessHandle.current().pid();
    return new Owner(here(), pid, birth(pid).orElseThrow());
  }

  /** Whether a label names a harness that has surely ended. */
  boolean outlived(String label) {
    Matcher other = TEXT.matcher(label);
    return other.matches()
        && other.group(1).equals(place)
        && !birth(Long.parseLong(other.group(2))).equals(Optional.of(other.group(3)));
  }

  String label() {
    return place + "-" + pid + "-" + birth;
  }

  Map<String, String> labels() {
    return Map.of(LABEL, label());
  }

  private static String here() {
    Digest place =
        new Digest().add(System.getProperty("user.name")).add(System.getProperty("os.name"));
    if (Files.isDirectory(PROC.resolve("self"))) {
      try {
        place
            .add(PROC.resolve("sys/kernel/hostname"))
            .add(Files.readSymbolicLink(PROC.resolve("self/ns/pid")).toString());
      } catch (IOException e) {
        throw new SetupException("Cannot read this process's namespace: " + e, e);
      }
    }
    return place.finish().substring("sha256:".length()).substring(0, 16);
  }

  private static Optional<String> birth(long pid) {
    if (!Files.isDirectory(PROC.resolve("self"))) {
      return ProcessHandle.of(pid)
          .flatMap(process -> process.info().startInstant())
          .map(start -> Long.toString(start.toEpochMilli()));
    }
    // Ticks since boot: on Linux the JDK's start time moves whenever the wall clock is set.
    try {
      String stat = new String(Files.readAllBytes(PROC.resolve(pid + "/stat")), UTF_8);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return fields[0].equals("Z") ? Optional.empty() : Optional.of(fields[19]);
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
