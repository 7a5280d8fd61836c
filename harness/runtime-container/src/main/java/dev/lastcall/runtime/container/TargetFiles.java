package dev.lastcall.runtime.container;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.lastcall.engine.runtime.Waiting;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Files go into and out of the target as archives, which needs no mount and no tool in the image.
 */
final class TargetFiles {
  static final String ROOT = "/lastcall";
  static final String WORK = ROOT + "/work";
  static final String TOOLS = ROOT + "/tools";
  static final String JAR = ROOT + "/app.jar";

  private static final int ANY_USER = 0b111_111_111;
  private static final int CHUNK = 1 << 20;

  private TargetFiles() {}

  // Archives are held by their base types, whose methods are the same in every Commons Compress.

  static void put(ContainerCalls container, Map<String, byte[]> tools, @Nullable Path jar) {
    DockerEngine engine = container.engine();
    try (SeekableByteChannel archive =
        Files.newByteChannel(
            Files.createTempFile("lastcall-", ".tar"), READ, WRITE, DELETE_ON_CLOSE)) {
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(archive), CHUNK);
      write(new TarArchiveOutputStream(out), tools, jar);
      out.flush();
      InputStream tar =
          new BufferedInputStream(Channels.newInputStream(archive.position(0)), CHUNK);
      var copy = engine.docker().copyArchiveToContainerCmd(container.id()).withRemotePath(ROOT);
      engine.run("copy files into the target", copy.withTarInputStream(tar)::exec);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Optional<InputStream> read(ContainerCalls container, String path, long offset) {
    DockerEngine engine = container.engine();
    String purpose = "read " + path + " from the target";
    return engine
        .find(purpose, engine.docker().copyArchiveFromContainerCmd(container.id(), path)::exec)
        .flatMap(tar -> engine.call(purpose, DockerEngine.CALL, () -> firstFile(tar, offset)))
        .map(file -> new BufferedInputStream(new Watched(file, engine, purpose), CHUNK));
  }

  private static Optional<InputStream> firstFile(InputStream archive, long offset)
      throws IOException {
    ArchiveInputStream<?> tar = new TarArchiveInputStream(archive);
    ArchiveEntry entry = tar.getNextEntry();
    if (entry == null || entry.isDirectory()) {
      tar.close();
      return Optional.empty();
    }
    tar.skipNBytes(Math.min(offset, entry.getSize()));
    return Optional.of(tar);
  }

  private static void write(
      ArchiveOutputStream<TarArchiveEntry> tar, Map<String, byte[]> tools, @Nullable Path jar)
      throws IOException {
    for (String folder : List.of(WORK, TOOLS)) {
      add(tar, folder + "/", 0, InputStream.nullInputStream());
    }
    for (Map.Entry<String, byte[]> tool : tools.entrySet()) {
      add(
          tar,
          TOOLS + "/" + tool.getKey(),
          tool.getValue().length,
          new ByteArrayInputStream(tool.getValue()));
    }
    if (jar != null) {
      try (InputStream content = Files.newInputStream(jar)) {
        add(tar, JAR, Files.size(jar), content);
      }
    }
    tar.finish();
  }

  private static void add(
      ArchiveOutputStream<TarArchiveEntry> tar, String path, long size, InputStream content)
      throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(path.substring(ROOT.length() + 1));
    entry.setSize(size);
    entry.setMode(entry.getMode() | (entry.isDirectory() ? ANY_USER : 0));
    tar.putArchiveEntry(entry);
    content.transferTo(tar);
    tar.closeArchiveEntry();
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
