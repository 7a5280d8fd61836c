package dev.lastcall.engine.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.TemporaryFolder;
import dev.lastcall.scenario.SetupException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Unpacks a distribution's zip or tar. */
final class Archives {

  /** The temporary folder that now holds the archive's files. */
  static Path unpack(Path archive, Resources owner) throws IOException {
    String name = archive.toString().toLowerCase(Locale.ROOT);
    if (!name.matches(".*\\.(zip|tar|tgz|tar\\.gz)")) {
      throw new SetupException(
          archive
              + " is not a distribution's folder, start script, zip or tar."
              + (name.endsWith(".jar") ? " Name a jar under target.jar." : ""));
    }
    TemporaryFolder temporary =
        owner.add(TemporaryFolder.in(TemporaryFolder.usualParent()), TemporaryFolder::close);
    Path folder = Files.createDirectory(temporary.path().resolve("unpacked"));
    if (name.endsWith(".zip")) {
      unzip(archive, folder);
    } else {
      try (InputStream file = new BufferedInputStream(Files.newInputStream(archive))) {
        untar(name.endsWith("gz") ? new GZIPInputStream(file) : file, folder);
      }
    }
    return folder;
  }

  private static void unzip(Path archive, Path folder) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (!entry.isDirectory()) {
          write(folder, entry.getName(), zip.getInputStream(entry));
        }
      }
    }
  }

  private static void untar(InputStream archive, Path folder) throws IOException {
    // The base type has the same methods in every Commons Compress.
    ArchiveInputStream<?> tar = new TarArchiveInputStream(archive, UTF_8.name());
    for (ArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      if (entry instanceof TarArchiveEntry link && (link.isSymbolicLink() || link.isLink())) {
        throw new SetupException(
            "The archive holds the link %s. Unpack it, and name the folder."
                .formatted(link.getName()));
      }
      if (!entry.isDirectory()) {
        write(folder, entry.getName(), tar);
      }
    }
  }

  private static void write(Path folder, String name, InputStream content) throws IOException {
    Path file = folder.resolve(name).normalize();
    if (!file.startsWith(folder)) {
      throw new SetupException("The archive holds " + name + ", which is outside its own folder.");
    }
    Path parent = Files.createDirectories(requireNonNull(file.getParent()));
    Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
    // One script may call another.
    file.toFile().setExecutable(parent.endsWith("bin"));
  }
}
