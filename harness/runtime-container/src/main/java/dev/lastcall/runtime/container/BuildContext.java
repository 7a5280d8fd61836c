package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A build's context as {@code docker build} would send it. The client library's own version refuses
 * a {@code .dockerignore} that excludes everything and then lets a few files back in.
 */
final class BuildContext {
  private final Path dockerfile;
  private final Path root;
  private final Path ignore;
  private final List<Rule> rules = new ArrayList<>();

  private record Rule(PathMatcher pattern, boolean keeps) {
    boolean covers(@Nullable Path path) {
      return path != null && (pattern.matches(path) || covers(path.getParent()));
    }
  }

  BuildContext(Path folder, Path dockerfile) throws IOException {
    root = folder.toRealPath();
    Path beside = requireNonNull(dockerfile.toAbsolutePath().getParent()).toRealPath();
    this.dockerfile = beside.resolve(dockerfile.getFileName());
    Path own = Path.of(this.dockerfile + ".dockerignore");
    ignore = Files.exists(own) ? own : root.resolve(".dockerignore");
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
      throw new SetupException(ignore + ": \"" + line + "\" is not a pattern.", e);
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

  /**
   * Where the archive has the Dockerfile, which may be outside the context or in an ignored folder.
   */
  String dockerfileName() {
    return dockerfile.startsWith(root) ? name(dockerfile) : ".lastcall.Dockerfile";
  }

  void writeTo(TarWriter tar) throws IOException {
    addFolder(tar, root);
    tar.add(dockerfile.toRealPath(), dockerfileName(), false);
  }

  private void addFolder(TarWriter tar, Path folder) throws IOException {
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
      for (Path path : paths) {
        boolean sent = sends(path);
        if (sent && !path.equals(dockerfile)) {
          tar.add(path, name(path), false);
        }
        if (Files.isDirectory(path, NOFOLLOW_LINKS)
            && (sent || rules.stream().anyMatch(Rule::keeps))) {
          addFolder(tar, path);
        }
      }
    }
  }

  private String name(Path path) {
    return root.relativize(path).toString().replace(root.getFileSystem().getSeparator(), "/");
  }
}
