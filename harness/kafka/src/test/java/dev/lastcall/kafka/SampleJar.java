package dev.lastcall.kafka;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.slf4j.Logger;

/** Packs {@link SampleConsumer} with its libraries. */
final class SampleJar {
  private SampleJar() {}

  static void write(Path file) throws Exception {
    Files.copy(jarOf(KafkaConsumer.class), file);
    try (var jar = FileSystems.newFileSystem(file);
        var logging = FileSystems.newFileSystem(jarOf(Logger.class))) {
      copy(logging.getPath("/"), "org", jar.getPath("/"));
      copy(jarOf(SampleConsumer.class), "dev", jar.getPath("/"));
      Files.writeString(
          jar.getPath("META-INF/MANIFEST.MF"),
          "Main-Class: " + SampleConsumer.class.getName() + "\n");
    }
  }

  private static void copy(Path root, String folder, Path jar) throws IOException {
    try (Stream<Path> files = Files.walk(root.resolve(folder))) {
      for (Path each : files.filter(Files::isRegularFile).toList()) {
        Path copy = jar.resolve(root.relativize(each).toString());
        Files.createDirectories(copy.getParent());
        Files.copy(each, copy);
      }
    }
  }

  private static Path jarOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
