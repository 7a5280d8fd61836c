package dev.lastcall.runtime.container;

import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.engine.runtime.Waiting;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Files go into and out of the target as archives, which needs no mount and no tool in the image.
 */
final class TargetFiles {
  static final String ROOT = "/lastcall";
  static final String WORK = ROOT + "/work";

  private static final int ANY_USER = 0b111_111_111;
  private static final int EXECUTABLE = 0b001_001_001;

  static void put(
      ContainerCalls container,
      TargetVolume volume,
      Map<String, byte[]> tools,
      @Nullable JavaApp app) {
    try (TarWriter tar = new TarWriter()) {
      for (String folder : volume.folders()) {
        tar.add(entry(ROOT, folder + "/", 0), InputStream.nullInputStream());
      }
      for (Map.Entry<String, byte[]> tool : tools.entrySet()) {
        byte[] bytes = tool.getValue();
        tar.add(
            entry(ROOT, volume.tools() + "/" + tool.getKey(), bytes.length),
            new ByteArrayInputStream(bytes));
      }
      if (app != null) {
        add(tar, ROOT, volume, app, file -> !app.fixed().contains(file));
      }
      copy(container, tar, ROOT);
      if (app != null && !app.fixed().isEmpty()) {
        try (TarWriter fixed = new TarWriter()) {
          add(fixed, "", volume, app, app.fixed()::contains);
          copy(container, fixed, "/");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where one of an application's files is in the container. */
  static String place(TargetVolume volume, JavaApp app, Path file) {
    if (app.fixed().contains(file)) {
      return app.name(file);
    }
    return volume.home() + (app.files().size() == 1 ? "/app.jar" : "/app/" + app.name(file));
  }

  private static void add(
      TarWriter tar, String folder, TargetVolume volume, JavaApp app, Predicate<Path> wanted)
      throws IOException {
    for (Path file : app.files().stream().filter(wanted).toList()) {
      TarArchiveEntry entry = entry(folder, place(volume, app, file), Files.size(file));
      entry.setMode(entry.getMode() | (Files.isExecutable(file) ? EXECUTABLE : 0));
      tar.add(entry, Files.newInputStream(file));
    }
  }

  private static void copy(ContainerCalls container, TarWriter tar, String folder)
      throws IOException {
    DockerEngine engine = container.engine();
    var copy = engine.docker().copyArchiveToContainerCmd(container.id()).withRemotePath(folder);
    engine.run("copy files into the target", copy.withTarInputStream(tar.finish())::exec);
  }

  static Optional<InputStream> read(ContainerCalls container, String path, long offset) {
    DockerEngine engine = container.engine();
    String purpose = "read " + path + " from the target";
    return engine
        .find(purpose, engine.docker().copyArchiveFromContainerCmd(container.id(), path)::exec)
        .flatMap(tar -> engine.call(purpose, DockerEngine.CALL, () -> firstFile(tar, offset)))
        .map(file -> new BufferedInputStream(new Watched(file, engine, purpose), TarWriter.CHUNK));
  }

  private static Optional<InputStream> firstFile(InputStream archive, long offset)
      throws IOException {
    // The base type has the same methods in every Commons Compress.
    ArchiveInputStream<?> tar = new TarArchiveInputStream(archive);
    ArchiveEntry entry = tar.getNextEntry();
    if (entry == null || entry.isDirectory()) {
      tar.close();
      return Optional.empty();
    }
    tar.skipNBytes(Math.min(offset, entry.getSize()));
    return Optional.of(tar);
  }

  private static TarArchiveEntry entry(String folder, String path, long size) {
    TarArchiveEntry entry = new TarArchiveEntry(path.substring(folder.length() + 1));
    entry.setSize(size);
    entry.setMode(entry.getMode() | (entry.isDirectory() ? ANY_USER : 0));
    return entry;
  }

  /** A download whose reads end if the engine falls silent. */
  private static final class Watched extends FilterInputStream {
    private final DockerEngine engine;
    private final String purpose;

    Watched(InputStream in, DockerEngine engine, String purpose) {
      super(in);
      this.engine = engine;
      this.purpose = purpose;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      int count =
          engine.call(purpose, DockerEngine.CALL, () -> in.readNBytes(into, offset, length));
      return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public void close() {
      // Closing reads the rest of the reply, which nobody should wait for.
      var unused =
          Waiting.inBackground(
              "close",
              () -> {
                in.close();
                return true;
              });
    }
  }
}
