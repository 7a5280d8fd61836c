package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** An archive for the engine. It may be large, so it waits in a temporary file until closed. */
final class TarWriter implements AutoCloseable {

  static final int CHUNK = 1 << 20;

  private final SeekableByteChannel file =
      Files.newByteChannel(Files.createTempFile("lastcall-", ".tar"), READ, WRITE, DELETE_ON_CLOSE);
  private final BufferedOutputStream out =
      new BufferedOutputStream(Channels.newOutputStream(file), CHUNK);
  // Held by its base type, whose methods Testcontainers 1's older Commons Compress has too.
  private final ArchiveOutputStream<TarArchiveEntry> tar;

  TarWriter() throws IOException {
    var posix = new TarArchiveOutputStream(out, UTF_8.name());
    posix.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    posix.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
    tar = posix;
  }

  /** Adds an entry, and closes its content. */
  void add(TarArchiveEntry entry, InputStream content) throws IOException {
    try (content) {
      tar.putArchiveEntry(entry);
      content.transferTo(tar);
      tar.closeArchiveEntry();
    }
  }

  /**
   * Adds a file, a link or a folder without its content, as root's and readable by any user. A
   * socket or a device is left out.
   *
   * @param open whether any user may write to it, if it is a folder
   */
  void add(Path path, String name, boolean open) throws IOException {
    if (Files.isSymbolicLink(path)) {
      TarArchiveEntry link = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
      link.setLinkName(Files.readSymbolicLink(path).toString());
      add(link, InputStream.nullInputStream());
    } else if (Files.isRegularFile(path) || Files.isDirectory(path)) {
      TarArchiveEntry entry = new TarArchiveEntry(path, name, LinkOption.NOFOLLOW_LINKS);
      entry.setMode(open && entry.isDirectory() ? 0777 : Files.isExecutable(path) ? 0755 : 0644);
      entry.setIds(0, 0);
      add(entry, entry.isDirectory() ? InputStream.nullInputStream() : Files.newInputStream(path));
    }
  }

  /** Ends the archive, and reads it from its start. */
  InputStream finish() throws IOException {
    tar.finish();
    out.flush();
    return new BufferedInputStream(Channels.newInputStream(file.position(0)), CHUNK);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
