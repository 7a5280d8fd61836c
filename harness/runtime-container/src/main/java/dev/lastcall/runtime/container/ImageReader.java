package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.model.HostConfig;
import dev.lastcall.engine.runtime.ImageContents;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/**
 * Copies an application's jars and settings out of an image, through a container that never runs.
 */
record ImageReader(DockerEngine engine, TargetImage image) {
  private static final Pattern WANTED = Pattern.compile(".*\\.([jw]ar|properties|ya?ml|json|sql)");
  private static final Pattern NOT_THE_APPLICATION =
      Pattern.compile("/|/usr(/local)?|/opt|/opt/java/.*|/usr/lib/.*");
  private static final long MOST_BYTES = 2L << 30;

  ImageContents read(Path into) {
    var create =
        engine
            .docker()
            .createContainerCmd(image.id())
            .withEntrypoint("none")
            .withLabels(Owner.self().labels())
            .withHostConfig(HostConfig.newHostConfig().withNetworkMode("none"));
    String id = engine.get("create a reader of the image", create).getId();
    try {
      for (String place : places()) {
        String purpose = "read " + place + " from the image";
        Path parent = into.resolve(place.substring(1, Math.max(1, place.lastIndexOf('/'))));
        engine
            .find(purpose, engine.docker().copyArchiveFromContainerCmd(id, place)::exec)
            .ifPresent(tar -> engine.run(purpose, () -> unpack(tar, parent, into)));
      }
    } finally {
      new ContainerCalls(engine, id, "the reader of the image").remove();
    }
    return new ImageContents(image.environment(), image.command(), image.ports());
  }

  /**
   * Where it starts, where the jars and scripts of its command are, and where builders put them.
   */
  private List<String> places() {
    Stream<String> named =
        Stream.concat(
                image.command().stream(),
                Stream.ofNullable(image.environment().get("JAVA_APP_JAR")))
            .flatMap(text -> Stream.of(text.split("[\\s\"']+")))
            .filter(word -> !word.startsWith("-"))
            .flatMap(word -> Stream.of(word.split(":")))
            .filter(word -> word.matches(".*(\\.[jw]ar|/\\*|/bin/[^/]+)"))
            .map(image::absolute)
            .flatMap(path -> Stream.of(path.replaceFirst("(/bin)?/[^/]*$", ""), path));
    List<String> all =
        Stream.concat(named, Stream.of(image.absolute(""), "/app", "/deployments", "/workspace"))
            .map(path -> path.replaceAll("(/\\.?)+(/|$)", "$2"))
            .filter(path -> path.startsWith("/") && !NOT_THE_APPLICATION.matcher(path).matches())
            .distinct()
            .toList();
    return all.stream()
        .filter(path -> all.stream().noneMatch(outer -> path.startsWith(outer + "/")))
        .toList();
  }

  private static void unpack(InputStream archive, Path parent, Path root) {
    long bytes = 0;
    // The base type has the same methods in every Commons Compress.
    try (ArchiveInputStream<?> tar = new TarArchiveInputStream(archive, UTF_8.name())) {
      for (ArchiveEntry entry = tar.getNextEntry();
          entry != null && bytes < MOST_BYTES;
          entry = tar.getNextEntry()) {
        bytes += entry.getSize();
        if (entry.getSize() > 0
            && WANTED.matcher(entry.getName()).matches()
            && !entry.getName().contains("node_modules/")) {
          Path file = parent.resolve(entry.getName()).normalize();
          if (file.startsWith(root)) {
            Files.createDirectories(file.resolveSibling(""));
            Files.copy(tar, file, StandardCopyOption.REPLACE_EXISTING);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
