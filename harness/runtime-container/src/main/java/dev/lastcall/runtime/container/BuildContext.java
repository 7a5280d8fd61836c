package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/**
 * A Dockerfile's folder as {@code docker build} would send it. The client library's own version
 * refuses a {@code .dockerignore} that excludes everything and then lets a few files back in.
 */
final class BuildContext {
  private final Path dockerfile;
  private final Path root;
  private final List<Rule> rules = new ArrayList<>();

  private record Rule(PathMatcher pattern, boolean keeps) {
    boolean covers(@Nullable Path path) {
      return path != null && (pattern.matches(path) || covers(path.getParent()));
    }
  }

  BuildContext(Path dockerfile) throws IOException {
    root = requireNonNull(dockerfile.toAbsolutePath().getParent()).toRealPath();
    this.dockerfile = root.resolve(dockerfile.getFileName());
    Path ignore = root.resolve(".dockerignore");
    if (Files.exists(ignore)) {
      new String(Files.readAllBytes(ignore), UTF_8)
          .replace("\uFEFF", "")
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .forEach(line -> rules.add(rule(line)));
    }
  }

  private Rule rule(String line) {
    String glob =
        line.replaceFirst("^!\\s*", "")
            .replaceAll("^(\\.?/)+|/+$", "")
            .replaceAll("[{},]", "\\\\$0")
            .replace("[^", "[!")
            .replace("**/", "{,**/}");
    try {
      return new Rule(root.getFileSystem().getPathMatcher("glob:" + glob), line.startsWith("!"));
    } catch (IllegalArgumentException e) {
      throw new SetupException(
          root.resolve(".dockerignore") + ": \"" + line + "\" is not a pattern.", e);
    }
  }

  /** Whether a path under the folder is sent. The last rule that covers it decides. */
  boolean sends(Path path) {
    boolean sent = true;
    for (Rule rule : rules) {
      sent = rule.covers(root.relativize(path)) ? rule.keeps : sent;
    }
    return sent || path.equals(dockerfile);
  }

  void writeTo(OutputStream out) throws IOException {
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out, UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
                throws IOException {
              boolean enter =
                  folder.equals(root)
                      || add(tar, folder, attributes)
                      || rules.stream().anyMatch(Rule::keeps);
              return enter ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              add(tar, file, attributes);
              return FileVisitResult.CONTINUE;
            }
          });
    }
  }

  /** Takes the base class, whose methods Testcontainers 1's older commons-compress has too. */
  private boolean add(
      ArchiveOutputStream<TarArchiveEntry> tar, Path path, BasicFileAttributes attributes)
      throws IOException {
    if (attributes.isOther() || !sends(path)) {
      return false;
    }
    String name =
        root.relativize(path).toString().replace(root.getFileSystem().getSeparator(), "/");
    TarArchiveEntry entry;
    if (attributes.isSymbolicLink()) {
      entry = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
      entry.setLinkName(Files.readSymbolicLink(path).toString());
    } else {
      entry = new TarArchiveEntry(path, name, LinkOption.NOFOLLOW_LINKS);
      entry.setMode(Files.isExecutable(path) ? 0755 : 0644);
      entry.setIds(0, 0);
    }
    tar.putArchiveEntry(entry);
    if (attributes.isRegularFile()) {
      Files.copy(path, tar);
    }
    tar.closeArchiveEntry();
    return true;
  }
}
