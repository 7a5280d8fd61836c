package dev.lastcall.files.yaml;

import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.Credentials;
import dev.lastcall.scenario.Limits;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.exceptions.Mark;

/** The text of a user's file, and errors that point into it. */
public record SourceFile(Path path, String text) {
  private static final int SHOWN = 60;

  public static SourceFile read(Path path) {
    require(path, Limits.FILE_MEGABYTES);
    try (Reader reader = new YamlUnicodeReader(Files.newInputStream(path))) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return new SourceFile(path, text.toString());
    } catch (CharacterCodingException e) {
      throw new SetupException(path + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new SetupException(path + " cannot be read: " + e, e);
    }
  }

  /** Refuses a file that is not there, or is larger than so many megabytes. */
  public static void require(Path path, int megabytes) {
    if (!Files.isRegularFile(path)) {
      throw new SetupException(missing(path, "file"));
    }
    if (path.toFile().length() > megabytes << 20) {
      throw new SetupException(path + " is over the limit of " + megabytes + " MB.");
    }
  }

  /** The folder that the file's paths are relative to. */
  public Path folder() {
    return requireNonNull(path.toAbsolutePath().normalize().getParent());
  }

  /** A line's text, counted from 0. */
  String line(int index) {
    return text.lines().skip(index).findFirst().orElse("");
  }

  SetupException error(Optional<Mark> mark, String problem) {
    return error(mark.map(Mark::getLine).orElse(0), mark.map(Mark::getColumn).orElse(0), problem);
  }

  /** An error at this many characters into the text. */
  public SetupException errorAt(int offset, String problem) {
    String before = text.substring(0, offset);
    int line = (int) (before + ".").lines().count() - 1;
    int start = Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
    return error(line, before.codePointCount(start, offset), problem);
  }

  private SetupException error(int index, int column, String problem) {
    // In a manifest, the line before has the name of this line's value.
    String before = index == 0 ? "" : line(index - 1) + "\n";
    int[] line =
        Credentials.starred(before + line(index))
            .codePoints()
            .skip(before.codePoints().count())
            .toArray();
    int caret = Math.min(column, line.length);
    int from = caret > 2 * SHOWN ? caret - SHOWN : 0;
    String shown = new String(line, from, Math.min(line.length, caret + 2 * SHOWN) - from);
    return new SetupException(
        String.join(
            "\n",
            path + ":" + (index + 1) + ": " + printable(problem) + noBreakSpace(index),
            "    " + printable(shown),
            "    " + " ".repeat(caret - from) + "^"));
  }

  /** Text copied from a web page has these, and YAML may stumble only on the line after. */
  private String noBreakSpace(int index) {
    for (int at = index; at >= Math.max(0, index - 1); at--) {
      if (line(at).contains("\u00a0")) {
        return " Line %s holds a no-break space, which YAML does not take for a space."
            .formatted(at + 1);
      }
    }
    return "";
  }

  private static String printable(String text) {
    return text.replace('\t', ' ').replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }

  /** Says that a path is not what it should be, and what may have been meant. */
  public static String missing(Path path, String kind) {
    if (Files.exists(path)) {
      return path + " is not a " + kind + ".";
    }
    return "there is no " + kind + " " + path + "." + advice(path);
  }

  private static String advice(Path path) {
    String text = path.toString();
    if (text.contains("${") || text.contains("*") || text.contains("/~/")) {
      return " A path takes no placeholder, * or ~.";
    }
    if (text.contains("\\") && text.contains("/")) {
      return " Write / between folders.";
    }
    String build = text.endsWith(".jar") ? " Is it built?" : "";
    try (Stream<Path> siblings = Files.list(path.toAbsolutePath().resolveSibling(""))) {
      List<String> names =
          siblings.limit(1000).map(it -> String.valueOf(it.getFileName())).sorted().toList();
      return Spelling.nearest(String.valueOf(path.getFileName()), names)
          .map(near -> " Did you mean " + Spelling.quote(near) + "?")
          .orElse(build);
    } catch (IOException noFolder) {
      return build;
    }
  }
}
