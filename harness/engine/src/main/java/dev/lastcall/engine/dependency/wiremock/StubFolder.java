package dev.lastcall.engine.dependency.wiremock;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.engine.dependency.InputFiles;
import dev.lastcall.engine.dependency.wiremock.StubServer.Stub;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A WireMock folder, read.
 *
 * @param stubs in the order in which they are tried, each with a negative priority of its own; the
 *     last matches every call
 * @param bodies body files by the name that they get on the server
 */
record StubFolder(List<Stub> stubs, Map<String, Path> bodies) {

  /** The metadata key of the stub that answers when none of the user's does. */
  static final String UNMATCHED = "unmatched";

  /** The file names that a URL carries unchanged. */
  static final String PLAIN_NAME = "[\\w./@=,-]+";

  private static final String BODIES = "__files";
  private static final int DEFAULT_PRIORITY = 5;

  // As lenient as WireMock's own reader, and as exact with numbers.
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  static StubFolder read(@Nullable Path root) {
    if (root == null) {
      return new StubFolder(ranked(List.of(new Stub("", everyCall(200)))), Map.of());
    }
    List<Stub> stubs = new ArrayList<>();
    mappingFiles(root).forEach(file -> stubs.addAll(parse(file)));
    if (stubs.isEmpty()) {
      throw new SetupException(
          root + ": holds no WireMock mappings. Leave out `stubs` to answer 200 to every call.");
    }
    // Among equal priorities WireMock prefers the stub that came last.
    Collections.reverse(stubs);
    stubs.sort(
        Comparator.comparingInt(stub -> stub.mapping().path("priority").asInt(DEFAULT_PRIORITY)));
    Map<String, Path> bodies = new HashMap<>();
    for (Stub stub : stubs) {
      stub.mapping().remove(List.of("id", "uuid", "persistent", "insertionIndex", "metadata"));
      findBody(stub, bodyFolder(root), bodies);
    }
    ObjectNode notFound = everyCall(404);
    notFound.putObject("metadata").put(UNMATCHED, true);
    stubs.add(new Stub("", notFound));
    return new StubFolder(ranked(stubs), bodies);
  }

  private static List<Path> mappingFiles(Path root) {
    if (!Files.isDirectory(root)) {
      return List.of(root);
    }
    Path folder = Files.isDirectory(root.resolve("mappings")) ? root.resolve("mappings") : root;
    return InputFiles.under(folder).stream()
        .filter(file -> InputFiles.endsWith(file, ".json"))
        .filter(file -> !file.startsWith(root.resolve(BODIES)))
        .toList();
  }

  private static Path bodyFolder(Path root) {
    Path whole = root.toAbsolutePath().normalize();
    Path folder = Files.isDirectory(whole) ? whole : whole.resolveSibling("");
    return folder.endsWith("mappings") ? folder.resolveSibling(BODIES) : folder.resolve(BODIES);
  }

  private static List<Stub> parse(Path file) {
    JsonNode content;
    try {
      content = JSON.readTree(InputFiles.read(file));
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new SetupException(file + line + ": not valid JSON: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new SetupException(file + ": not valid JSON: " + e.getMessage(), e);
    }
    JsonNode many = content.has("mappings") ? content.get("mappings") : content;
    List<Stub> stubs = new ArrayList<>();
    for (JsonNode mapping : many.isArray() ? many : List.of(many)) {
      if (!mapping.path("request").isObject() || !mapping.path("response").isObject()) {
        throw new SetupException(
            file
                + ": not a WireMock mapping, which has a \"request\" and a \"response\". Body files"
                + " belong in __files.");
      }
      stubs.add(new Stub(file.toString(), (ObjectNode) mapping));
    }
    return stubs;
  }

  private static void findBody(Stub stub, Path folder, Map<String, Path> bodies) {
    ObjectNode response = stub.mapping().withObjectProperty("response");
    String name = response.path("bodyFileName").asText("");
    if (name.contains("{{") && Files.isDirectory(folder)) {
      findTemplatedBodies(stub, name.substring(0, name.indexOf("{{")), folder, bodies);
    } else if (!name.isEmpty()) {
      Path file = folder.resolve(name.replaceFirst("^/+", "")).normalize();
      if (!file.startsWith(folder) || !Files.isRegularFile(file)) {
        throw new SetupException(
            stub.file() + ": bodyFileName \"" + name + "\" is not a file in " + folder);
      }
      // A plain name, whatever the user's file is called.
      String plain = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
      response.put("bodyFileName", plain);
      bodies.put(plain, file);
    }
  }

  private static void findTemplatedBodies(
      Stub stub, String prefix, Path folder, Map<String, Path> bodies) {
    for (Path file : InputFiles.under(folder)) {
      String name = InputFiles.name(folder, file);
      if (name.startsWith(prefix.replaceFirst("^\\.?/+", ""))) {
        // WireMock names an uploaded file after its URL, and does not decode it.
        if (!name.matches(PLAIN_NAME)) {
          throw new SetupException(
              stub.file()
                  + ": its templated bodyFileName may choose "
                  + file
                  + ", which cannot be given to WireMock under that name. Rename it, with only"
                  + " ASCII letters, digits and . _ - @ = ,");
        }
        bodies.put(name, file);
      }
    }
  }

  private static ObjectNode everyCall(int status) {
    ObjectNode mapping = JSON.createObjectNode();
    mapping.putObject("request").put("method", "ANY");
    mapping.putObject("response").put("status", status);
    return mapping;
  }

  private static List<Stub> ranked(List<Stub> stubs) {
    for (int i = 0; i < stubs.size(); i++) {
      stubs.get(i).mapping().put("priority", i - stubs.size());
    }
    return List.copyOf(stubs);
  }
}
