package dev.lastcall.cli.init;

import dev.lastcall.files.yaml.YamlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A part of the scenario that is being written. Text from the user's files stays text in it. */
final class Block {
  static final String TODO = "# TODO ";

  private static final int LONGEST_COMMENT = 400;

  private final List<Supplier<Stream<String>>> parts = new ArrayList<>();

  /** Adds a key with its text, list or map, and says where that came from. */
  Block put(String key, Object value, String source) {
    List<String> lines = new ArrayList<>(YamlText.of(Map.of(key, value)).lines().toList());
    lines.set(0, lines.get(0) + (source.isEmpty() ? "" : "  # " + oneLine(source)));
    parts.add(lines::stream);
    return this;
  }

  Block put(String key, Object value) {
    return put(key, value, "");
  }

  /** Adds lines of Lastcall's own. */
  Block lines(String yaml) {
    parts.add(yaml::lines);
    return this;
  }

  Block note(String text) {
    return lines("# " + oneLine(text));
  }

  Block todo(String text) {
    return lines(TODO + oneLine(text));
  }

  /** A place for lines that are known only later. */
  Block later() {
    Block block = new Block();
    parts.add(block::stream);
    return block;
  }

  /** The block under a key. The key is left out while it has nothing but comments. */
  Block under(String key) {
    Block block = new Block();
    parts.add(
        () ->
            block.stream().allMatch(line -> line.startsWith("#"))
                ? block.stream()
                : Stream.concat(Stream.of(key + ":"), block.stream().map(line -> "  " + line)));
    return block;
  }

  /** An item of a list, which must begin with a key. */
  Block item() {
    Block block = new Block();
    parts.add(
        () ->
            Stream.concat(
                block.stream().limit(1).map(line -> "- " + line),
                block.stream().skip(1).map(line -> "  " + line)));
    return block;
  }

  Stream<String> stream() {
    return parts.stream().flatMap(Supplier::get);
  }

  private static String oneLine(String text) {
    String line = text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]+", " ");
    return line.codePointCount(0, line.length()) > LONGEST_COMMENT
        ? line.substring(0, line.offsetByCodePoints(0, LONGEST_COMMENT)) + "..."
        : line;
  }
}
