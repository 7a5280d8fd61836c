package dev.lastcall.engine.dependency;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds and reads the files that prepare a dependency. */
public final class InputFiles {
  private static final long MAX_MEGABYTES = 100;

  private InputFiles() {}

  /** The files in a folder and its subfolders, in order of path, without the hidden ones. */
  public static List<Path> under(Path folder) {
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(path -> Files.isRegularFile(path) && !name(folder, path).matches("(.*/)?\\..*"))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new SetupException(folder + ": cannot be read (" + e + ")", e);
    }
  }

  /** A file's path within a folder, with forward slashes. */
  public static String name(Path folder, Path file) {
    return folder.relativize(file).toString().replace('\\', '/');
  }

  public static boolean endsWith(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }

  /** A problem at a line of a file. */
  public static SetupException problem(Path file, long line, String problem) {
    return new SetupException(file + ":" + line + ": " + problem);
  }

  public static byte[] read(Path file) {
    try {
      if (Files.size(file) > MAX_MEGABYTES << 20) {
        throw new SetupException(file + ": larger than the limit of " + MAX_MEGABYTES + " MB");
      }
      return Files.readAllBytes(file);
    } catch (NoSuchFileException e) {
      throw new SetupException(file + ": no such file or folder", e);
    } catch (IOException e) {
      throw new SetupException(file + ": cannot be read (" + e + ")", e);
    }
  }
}
