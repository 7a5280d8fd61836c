package dev.lastcall.report.write;

import dev.lastcall.scenario.SetupException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a file so that a reader finds the old content or the new, never a part. */
public final class WholeFile {
  private static final Pattern DRAFT =
      Pattern.compile("\\.(.+)\\.\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private WholeFile() {}

  /** What goes into a file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Removes a file if it is there. A failure is a {@link SetupException}. */
  public static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new SetupException("Cannot remove " + file + ": " + e, e);
    }
  }

  /** Removes the drafts of these files that a killed harness left in a folder. */
  public static void deleteDrafts(Path folder, List<String> names) {
    for (String entry : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
      Matcher draft = DRAFT.matcher(entry);
      if (draft.matches() && names.contains(draft.group(1))) {
        delete(folder.resolve(entry));
      }
    }
  }

  /** Creates the file's folder if need be. A failure is a {@link SetupException}. */
  public static void write(Path file, Content content) {
    Path part = file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID());
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(part))) {
        content.writeTo(out);
      }
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new SetupException("Cannot write " + file + ": " + e, e);
    } finally {
      part.toFile().delete();
    }
  }
}
