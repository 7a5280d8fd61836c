package dev.lastcall.rabbitmq;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.engine.outcome.JsonText;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queues, exchanges and bindings at one moment, and where they may send a message. */
final class Topology {
  private static final JsonNode NOTHING = JsonText.parse("{}");

  private final Map<String, JsonNode> queues = new TreeMap<>();
  private final Map<String, JsonNode> exchanges = new TreeMap<>();
  private final List<JsonNode> bindings;

  /** Takes the lists of the management API. */
  Topology(List<JsonNode> queues, List<JsonNode> exchanges, List<JsonNode> bindings) {
    queues.forEach(queue -> this.queues.put(queue.path("name").asText(), queue));
    exchanges.forEach(exchange -> this.exchanges.put(exchange.path("name").asText(), exchange));
    this.bindings = bindings;
  }

  Set<String> queues() {
    return queues.keySet();
  }

  /** The exchanges that a message can be published to by name. */
  List<String> exchanges() {
    return exchanges.entrySet().stream()
        .filter(it -> !it.getKey().isEmpty() && !it.getValue().path("internal").asBoolean())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The keys with which anything is bound to an exchange. */
  Set<String> keys(String exchange) {
    return from(exchange).map(it -> it.path("routing_key").asText()).collect(Collectors.toSet());
  }

  /** "classic", "quorum" or "stream". */
  String type(String queue) {
    return queues.getOrDefault(queue, NOTHING).path("type").asText();
  }

  boolean expires(String queue) {
    return argument(queue, "x-message-ttl") != null;
  }

  /** The queues that may get a queue's dead letters. */
  Set<String> deadLettersOf(String queue) {
    String exchange = argument(queue, "x-dead-letter-exchange");
    return exchange == null
        ? Set.of()
        : route(exchange, argument(queue, "x-dead-letter-routing-key"));
  }

  /** The queues that may get a message. A key of null is not known, and may be any. */
  Set<String> route(String exchange, @Nullable String key) {
    Set<String> found = new TreeSet<>();
    route(exchange, key, new HashSet<>(), found);
    return found;
  }

  private void route(String exchange, @Nullable String key, Set<String> passed, Set<String> found) {
    if (!passed.add(exchange)) {
      return;
    }
    if (exchange.isEmpty()) {
      if (key != null && queues.containsKey(key)) {
        found.add(key);
      }
      return;
    }
    JsonNode declared = exchanges.getOrDefault(exchange, NOTHING);
    String type = declared.path("type").asText();
    List<JsonNode> matching =
        from(exchange)
            .filter(it -> key == null || matches(type, it.path("routing_key").asText(), key))
            .toList();
    for (JsonNode binding : matching) {
      String destination = binding.path("destination").asText();
      if (binding.path("destination_type").asText().equals("queue")) {
        found.add(destination);
      } else {
        route(destination, key, passed, found);
      }
    }
    JsonNode alternate = declared.path("arguments").path("alternate-exchange");
    if (matching.isEmpty() && alternate.isTextual()) {
      route(alternate.asText(), key, passed, found);
    }
  }

  private static boolean matches(String type, String bound, String key) {
    return switch (type) {
      case "direct" -> bound.equals(key);
      case "topic" -> words(key).matches(pattern(bound));
      default -> true;
    };
  }

  /** Each word with a dot before it, so that # can stand for none. */
  private static String words(String key) {
    return key.isEmpty() ? "" : "." + key;
  }

  private static String pattern(String bound) {
    return Stream.of(words(bound).split("\\.", -1))
        .skip(1)
        .map(
            word ->
                switch (word) {
                  case "#" -> "(\\..*)?";
                  case "*" -> "\\.[^.]*";
                  default -> Pattern.quote("." + word);
                })
        .collect(Collectors.joining());
  }

  private Stream<JsonNode> from(String exchange) {
    return bindings.stream().filter(it -> it.path("source").asText().equals(exchange));
  }

  private @Nullable String argument(String queue, String name) {
    return queues.getOrDefault(queue, NOTHING).path("arguments").path(name).asText(null);
  }
}
