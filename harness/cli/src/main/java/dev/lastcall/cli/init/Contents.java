package dev.lastcall.cli.init;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The libraries that a service is built from, and the files that it brings itself. */
final class Contents implements AutoCloseable {
  private static final Pattern RESOURCE = Pattern.compile("(?i).*\\.(properties|ya?ml|json|sql)");
  private static final Pattern ARCHIVE = Pattern.compile(".*\\.[jw]ar");
  private static final Pattern IN_LIB = Pattern.compile(".*[/\\\\]libs?([/\\\\](main|boot))?");
  private static final List<String> SIGNS_OF_AN_APPLICATION =
      List.of("application.properties", "application.yml", "application.yaml", "BOOT-INF", "db");

  /** The names of jars and, for what is shaded into one, the folders of classes. */
  private final Set<String> code = new HashSet<>();

  private final List<Path> files = new ArrayList<>();
  private final List<FileSystem> open = new ArrayList<>();

  /** Reads jars, of which the first is the application's own, or a folder that holds them. */
  Contents(List<Path> parts) {
    for (Path part : parts) {
      if (Files.isDirectory(part)) {
        add(part, true);
      } else {
        addArchive(part, part.equals(parts.get(0)));
      }
    }
  }

  boolean isEmpty() {
    return code.isEmpty();
  }

  /** Whether it has a jar with such a name, or classes in such a package. Both are patterns. */
  boolean has(String artifact, String folder) {
    Pattern sign =
        Pattern.compile("(.*\\.)?(" + artifact + ")(-\\d.*)?\\.jar|/(" + folder + ")(/.*)?");
    return code.stream().anyMatch(sign.asMatchPredicate());
  }

  /** Its own settings, API descriptions and migrations whose path matches. */
  List<Path> files(String pattern) {
    return files.stream()
        .filter(file -> file.toString().replace('\\', '/').matches(pattern))
        .toList();
  }

  private void addArchive(Path file, boolean main) {
    code.add(Documents.name(file));
    try {
      FileSystem zip = FileSystems.newFileSystem(file);
      open.add(zip);
      if (main
          || !IN_LIB.matcher(String.valueOf(file.getParent())).matches()
          || SIGNS_OF_AN_APPLICATION.stream().anyMatch(sign -> Files.exists(zip.getPath(sign)))) {
        add(zip.getPath("/"), false);
      }
    } catch (IOException | ProviderNotFoundException notAnArchive) {
      // Its name is all that it tells.
    }
  }

  private void add(Path root, boolean onDisk) {
    List<Path> own = new ArrayList<>();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.sorted().toList()) {
        String name = Documents.name(file);
        if (name.endsWith(".class")) {
          code.add(String.valueOf(file.getParent()));
        } else if (RESOURCE.matcher(name).matches()) {
          own.add(file);
        } else if (onDisk && ARCHIVE.matcher(name).matches()) {
          addArchive(file, false);
        } else if (name.endsWith(".jar")) {
          code.add(name);
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw new SetupException("The service's files cannot be read: " + e, e);
    }
    // After those of its jars, since settings beside a jar win over those in it.
    files.addAll(own);
  }

  @Override
  public void close() throws IOException {
    for (FileSystem zip : open) {
      zip.close();
    }
  }
}
