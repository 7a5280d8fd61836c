package dev.lastcall.files.yaml;

import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Units;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * One YAML value. Each way to read it throws an error that points at its line.
 *
 * @param label the node of its key, or its own node if it has no key
 */
public record YamlValue(SourceFile file, Key key, Node label, Node node) {
  private static final Pattern CURLY_QUOTED = Pattern.compile("[‘“„].*[’”“]");

  public boolean isMap() {
    return node instanceof MappingNode;
  }

  public boolean isList() {
    return node instanceof SequenceNode;
  }

  /** Whether nothing was typed, or YAML's word for nothing. */
  public boolean isEmpty() {
    return node instanceof ScalarNode scalar
        && scalar.isPlain()
        && scalar.getValue().matches("|~|null");
  }

  /** The text as typed, which may be empty. */
  public String literal() {
    if (!(node instanceof ScalarNode scalar)) {
      throw error(
          "must be one value, not a "
              + (isMap() ? "map" : "list")
              + ". Put text that starts with { or [ in single quotes.");
    }
    if (scalar.isPlain() && CURLY_QUOTED.matcher(scalar.getValue()).matches()) {
      throw error("is in curly quotes, which YAML takes as part of the text. Use ' or \".");
    }
    return scalar.getValue();
  }

  /** The text, which may not be empty, with no space around it. */
  public String text() {
    if (isEmpty() || literal().isBlank()) {
      throw error("has no value.");
    }
    return literal().strip();
  }

  /** The text as a parser reads it, which refuses with a {@link SetupException}. */
  public <T> T as(Function<String, T> parser) {
    String text = text();
    return explained(() -> parser.apply(text));
  }

  /** The result of a step whose {@link SetupException} is this value's fault. */
  public <T> T explained(Supplier<T> step) {
    try {
      return step.get();
    } catch (SetupException e) {
      throw error(String.valueOf(e.getMessage()).replace('\n', ' '));
    }
  }

  public int integer() {
    return as(Units::integer);
  }

  /** An absolute path, from one that is relative to the file. */
  public Path path() {
    try {
      return file.folder().resolve(text()).normalize();
    } catch (InvalidPathException e) {
      throw error("is not a path: " + e.getReason() + ".");
    }
  }

  public Path existingFile() {
    if (!Files.isRegularFile(path())) {
      throw error(SourceFile.missing(path(), "file"));
    }
    return path();
  }

  /** A list's items. A value that is not a list is the only item. */
  public List<YamlValue> items() {
    if (!(node instanceof SequenceNode list)) {
      if (isEmpty()) {
        throw error("has no value.");
      }
      return List.of(this);
    }
    List<YamlValue> items = new ArrayList<>();
    list.getValue()
        .forEach(item -> items.add(new YamlValue(file, key.item(items.size()), item, item)));
    return items;
  }

  /** A program's words. No shell is there to split a line, so that is not guessed at. */
  public List<String> words() {
    if (!isList() && text().contains(" ")) {
      throw error("must be a list with one item for each word, as in [node, server.js].");
    }
    return items().stream().map(YamlValue::literal).toList();
  }

  /** A map of texts, as typed. */
  public Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    entries().forEach((name, value) -> texts.put(name, value.literal()));
    return texts;
  }

  /** A map's entries in the order typed, with those that {@code <<} merges in. */
  public Map<String, YamlValue> entries() {
    if (!(node instanceof MappingNode map)) {
      throw error(
          isEmpty()
              ? "has no value."
              : "must be a map of key: value, with a space after each colon.");
    }
    Map<String, YamlValue> entries = new LinkedHashMap<>();
    for (NodeTuple entry : map.getValue()) {
      String name = new YamlValue(file, key, entry.getKeyNode(), entry.getKeyNode()).literal();
      YamlValue value =
          new YamlValue(file, key.then(name), entry.getKeyNode(), entry.getValueNode());
      YamlValue first = entries.put(name, value);
      if (first != null) {
        int line = first.label.getStartMark().map(Mark::getLine).orElse(0) + 1;
        throw value.keyError("is given twice, first on line " + line + ".");
      }
    }
    YamlValue merge = entries.get("<<");
    if (merge != null && ((ScalarNode) merge.label).isPlain()) {
      entries.remove("<<");
      for (YamlValue source : merge.items()) {
        new YamlValue(file, key, label, source.node).entries().forEach(entries::putIfAbsent);
      }
    }
    return entries;
  }

  /** The value under these keys, if there is one. */
  public Optional<YamlValue> find(String... names) {
    Optional<YamlValue> found = Optional.of(this);
    for (String name : names) {
      found = found.map(map -> map.entries().get(name)).filter(value -> !value.isEmpty());
    }
    return found;
  }

  /** The text under this key, or "" if there is none. */
  public String textAt(String name) {
    return find(name).map(YamlValue::text).orElse("");
  }

  /** The items of the list under this key, if there is one. */
  public List<YamlValue> itemsAt(String name) {
    return find(name).map(YamlValue::items).orElse(List.of());
  }

  /** This place in the file, as if it held that plain text. */
  public YamlValue standingFor(String text) {
    Node typed =
        new ScalarNode(
            Tag.STR, true, text, ScalarStyle.PLAIN, node.getStartMark(), node.getEndMark());
    return new YamlValue(file, key, label, typed);
  }

  /** The entry or item that one step of a {@link Key} leads to. */
  public Optional<YamlValue> child(String step) {
    if (isList()) {
      return items().stream().filter(item -> item.key.equals(key.then(step))).findFirst();
    }
    return isMap() ? Optional.ofNullable(entries().get(step)) : Optional.empty();
  }

  public SetupException error(String problem) {
    return located(named(problem));
  }

  public SetupException keyError(String problem) {
    return file.error(label.getStartMark(), named(problem));
  }

  /** An error with a message that already names its key. */
  public SetupException located(String message) {
    return file.error(
        (node instanceof ScalarNode && !isEmpty() ? node : label).getStartMark(), message);
  }

  private String named(String problem) {
    return (key.steps().isEmpty() ? "the file " : key + ": ") + problem;
  }
}
