package dev.lastcall.runtime.process;

import dev.lastcall.engine.runtime.Listener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks Linux which ports some processes listen on. Elsewhere the answer is empty. */
final class OpenPorts {
  static Set<Integer> of(Stream<ProcessHandle> processes) {
    Set<String> files = processes.flatMap(OpenPorts::openFiles).collect(Collectors.toSet());
    return Listener.parse(table("tcp") + table("tcp6")).stream()
        .filter(listener -> files.contains("socket:[" + listener.inode() + "]"))
        .map(Listener::port)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String table(String name) {
    try {
      return Files.readString(Path.of("/proc/net", name));
    } catch (IOException e) {
      return "";
    }
  }

  private static Stream<String> openFiles(ProcessHandle process) {
    try (Stream<Path> links = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
      return links.map(OpenPorts::follow).toList().stream();
    } catch (IOException | UncheckedIOException e) {
      return Stream.empty();
    }
  }

  private static String follow(Path link) {
    try {
      return Files.readSymbolicLink(link).toString();
    } catch (IOException e) {
      return "closed meanwhile";
    }
  }
}
