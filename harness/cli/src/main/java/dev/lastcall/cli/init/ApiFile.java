package dev.lastcall.cli.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.lastcall.scenario.SetupException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** An OpenAPI 3 or Swagger 2 description. It follows references to local files, and no others. */
final class ApiFile {
  private static final String REF = "$ref";
  private static final Pattern REMOTE = Pattern.compile("(?s)([A-Za-z][\\w+.-]*:|[/\\\\]).*");
  private static final int LONGEST_CHAIN = 50;

  /** Where a reference leads. It takes the place of the text, which is relative to its file. */
  private record Link(Path from, String file, String pointer) {}

  private final Path path;
  private final Map<Path, JsonNode> loaded = new HashMap<>();
  private final Set<String> unread = new LinkedHashSet<>();
  private final JsonNode root;

  ApiFile(Path path) {
    this.path = path;
    root = load(path);
    if (!root.has("openapi") && !root.has("swagger")) {
      throw new SetupException(
          name() + " is not an OpenAPI file: it has no key \"openapi\" or \"swagger\".");
    }
  }

  String name() {
    return Documents.name(path);
  }

  JsonNode root() {
    return root;
  }

  /** What the references that were met and not followed end in. */
  Set<String> unread() {
    return unread;
  }

  List<ApiOperation> operations() {
    List<ApiOperation> all = new ArrayList<>();
    Documents.fields(resolve(root.path("paths")))
        .forEach(
            (url, node) -> {
              JsonNode item = resolve(node);
              for (String method : List.of("post", "put", "patch", "get", "delete")) {
                if (item.has(method) && url.startsWith("/")) {
                  all.add(
                      new ApiOperation(
                          this,
                          method.toUpperCase(Locale.ROOT),
                          url,
                          item,
                          resolve(item.get(method))));
                }
              }
            });
    return all;
  }

  /** The path of the first server, whose host is never used. */
  String basePath() {
    JsonNode server = root.path("servers").path(0);
    String url = root.path("basePath").asText(server.path("url").asText());
    for (var variable : Documents.fields(server.path("variables")).entrySet()) {
      url =
          url.replace("{" + variable.getKey() + "}", variable.getValue().path("default").asText());
    }
    return UrlPaths.join(
        url.replaceFirst("^[^/]*//[^/]*|^[^/]*", "").replaceFirst("(?s)[?#].*", ""));
  }

  /** The node itself or, if it is a reference, what that leads to, with what stands beside it. */
  JsonNode resolve(JsonNode start) {
    JsonNode node = start;
    for (int i = 0; i < LONGEST_CHAIN; i++) {
      if (!(node.path(REF) instanceof POJONode holder && holder.getPojo() instanceof Link link)) {
        return node;
      }
      ObjectNode merged = JsonNodeFactory.instance.objectNode().setAll((ObjectNode) node);
      merged.remove(REF);
      Documents.fields(follow(link)).forEach(merged::putIfAbsent);
      node = merged;
    }
    return MissingNode.getInstance();
  }

  /** The last word of a reference, which names its schema. */
  static String referenceName(JsonNode node) {
    return node.path(REF) instanceof POJONode holder && holder.getPojo() instanceof Link link
        ? link.pointer().replaceFirst(".*/", "")
        : "";
  }

  private JsonNode follow(Link link) {
    JsonNode found = MissingNode.getInstance();
    try {
      if (!REMOTE.matcher(decoded(link.file())).matches()) {
        Path file =
            link.file().isEmpty()
                ? link.from()
                : link.from().resolveSibling(decoded(link.file())).normalize();
        found = load(file).at(decoded(link.pointer()));
      }
    } catch (SetupException | IllegalArgumentException unreadable) {
      // Listed below, as is one that leads nowhere.
    }
    if (found.isMissingNode()) {
      // A URL's login and query may be secrets.
      unread.add(
          (link.pointer().isEmpty() ? link.file().replaceFirst("(?s)\\?.*", "") : link.pointer())
              .replaceFirst("(?s).*[/@]", ""));
    }
    return found;
  }

  private static String decoded(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  private JsonNode load(Path file) {
    return loaded.computeIfAbsent(
        file,
        it -> link(Documents.read(it).stream().findFirst().orElse(MissingNode.getInstance()), it));
  }

  private static JsonNode link(JsonNode node, Path file) {
    if (node instanceof ObjectNode object && node.path(REF).isTextual()) {
      String[] parts = node.get(REF).asText().split("#", 2);
      object.putPOJO(REF, new Link(file, parts[0], parts.length > 1 ? parts[1] : ""));
    }
    node.forEach(child -> link(child, file));
    return node;
  }
}
