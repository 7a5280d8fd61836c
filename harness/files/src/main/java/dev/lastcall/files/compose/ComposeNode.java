package dev.lastcall.files.compose;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A value in Compose's resolved model, which remembers the keys that were asked for. */
final class ComposeNode {
  private static final Pattern TIME = Pattern.compile("([\\d.]+)(h|ms|m|s|[uµ]s|ns)");
  private static final Map<String, Double> NANOS =
      Map.of("h", 3.6e12, "m", 6e10, "s", 1e9, "ms", 1e6, "us", 1e3, "µs", 1e3, "ns", 1.0);

  private final JsonNode json;
  private final Map<String, ComposeNode> asked = new HashMap<>();

  ComposeNode(JsonNode json) {
    this.json = json;
  }

  ComposeNode at(String... keys) {
    ComposeNode node = this;
    for (String key : keys) {
      JsonNode child = node.json.path(key);
      node = node.asked.computeIfAbsent(key, any -> new ComposeNode(child));
    }
    return node;
  }

  boolean isSet() {
    return !json.isMissingNode() && !json.isNull();
  }

  /** Compose doubles every dollar sign in its output, so that it can read that again. */
  String text() {
    return isSet() ? json.asText().replace("$$", "$") : "";
  }

  @Nullable String textOrNull() {
    return text().isEmpty() ? null : text();
  }

  boolean isTrue() {
    return json.asBoolean();
  }

  /** Null for no limit, which Compose also spells 0 or -1. */
  @Nullable Long count() {
    return json.asLong() > 0 ? json.asLong() : null;
  }

  @Nullable Double number() {
    return json.asDouble() > 0 ? json.asDouble() : null;
  }

  @Nullable Duration time() {
    double nanos =
        TIME.matcher(text())
            .results()
            .mapToDouble(
                it -> Double.parseDouble(it.group(1)) * requireNonNull(NANOS.get(it.group(2))))
            .sum();
    return isSet() ? Duration.ofNanos(Math.round(nanos)) : null;
  }

  List<ComposeNode> items() {
    return StreamSupport.stream(json.spliterator(), false).map(ComposeNode::new).toList();
  }

  List<String> words() {
    return items().stream().map(ComposeNode::text).toList();
  }

  Map<String, ComposeNode> entries() {
    Map<String, ComposeNode> entries = new LinkedHashMap<>();
    json.fieldNames().forEachRemaining(key -> entries.put(key, at(key)));
    return entries;
  }

  /** A variable with no value is one that is not set. */
  Map<String, String> variables() {
    Map<String, String> set = new LinkedHashMap<>();
    entries()
        .forEach(
            (name, value) -> {
              if (value.isSet()) {
                set.put(name, value.text());
              }
            });
    return set;
  }

  /** The keys that say something and were never asked for, such as "deploy.replicas". */
  List<String> unread() {
    List<String> keys = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      String key = entry.getKey();
      JsonNode value = entry.getValue();
      ComposeNode read = asked.get(key);
      if (read != null && !read.asked.isEmpty()) {
        read.unread().forEach(inner -> keys.add(key + "." + inner));
      } else if (read == null && !key.startsWith("x-") && !saysNothing(value)) {
        keys.add(key);
      }
    }
    return keys;
  }

  private static boolean saysNothing(JsonNode value) {
    return value.isNull() || (value.isContainerNode() && value.isEmpty());
  }
}
