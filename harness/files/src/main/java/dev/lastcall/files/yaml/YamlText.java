package dev.lastcall.files.yaml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Lays out YAML as people write it: what is short and flat goes on one line. */
public final class YamlText {
  private static final int ONE_LINE = 72;
  private static final Pattern MISREAD_IF_PLAIN = Pattern.compile("|~|null|<<|[‘“„].*");
  private static final Pattern NEEDS_ESCAPES = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");
  private static final DumpSettings SETTINGS =
      DumpSettings.builder()
          .setSchema(new FailsafeSchema())
          .setIndicatorIndent(2)
          .setIndentWithIndicator(true)
          .setSplitLines(false)
          .build();

  private YamlText() {}

  /** The line "key: text", with the text quoted if it needs to be. */
  public static String line(String key, String text) {
    return of(Map.of(key, text)).stripTrailing();
  }

  /** A path as a file in this absolute folder spells it, the same on every system. */
  public static String path(Path path, Path folder) {
    Path whole = path.toAbsolutePath().normalize();
    Path shown =
        Objects.equals(whole.getRoot(), folder.getRoot()) ? folder.relativize(whole) : whole;
    String text = shown.toString().replace(path.getFileSystem().getSeparator(), "/");
    return text.isEmpty() ? "." : text;
  }

  public static String of(Map<String, ?> document) {
    Node root = map(document, FlowStyle.BLOCK);
    return new Present(SETTINGS)
        .emitToString(new Serialize(SETTINGS).serializeOne(root).iterator());
  }

  private static Node node(Object value) {

    if (value instanceof Map<?, ?> map) {
      return map(map, style(map, map.values()));
    }
    if (value instanceof List<?> list) {
      return new SequenceNode(
          Tag.SEQ, list.stream().map(YamlText::node).toList(), style(list, list));
    }
    String text = value.toString();
    ScalarStyle plain =
        MISREAD_IF_PLAIN.matcher(text).matches() ? ScalarStyle.SINGLE_QUOTED : ScalarStyle.PLAIN;
    return new ScalarNode(
        Tag.STR, text, NEEDS_ESCAPES.matcher(text).find() ? ScalarStyle.DOUBLE_QUOTED : plain);
  }

  private static Node map(Map<?, ?> map, FlowStyle style) {
    List<NodeTuple> entries = new ArrayList<>();
    map.forEach((key, value) -> entries.add(new NodeTuple(node(key), node(value))));
    return new MappingNode(Tag.MAP, entries, style);
  }

  private static FlowStyle style(Object whole, Collection<?> parts) {
    boolean flat = parts.stream().noneMatch(part -> part instanceof Map);
    return flat && whole.toString().length() <= ONE_LINE ? FlowStyle.FLOW : FlowStyle.BLOCK;
  }
}
