package dev.lastcall.engine.dependency;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** WireMock, serving one run's stubs. */
public final class StubServer implements Server {
  private final Address address;
  private final AdminApi api;
  private final List<Stub> stubs;
  private final Journal journal;

  /** A mapping, which must not be changed, and the file that it came from. */
  public record Stub(String file, ObjectNode mapping) {
    /** Whether it belongs to a WireMock scenario. */
    public boolean isStateful() {
      return mapping.hasNonNull("scenarioName");
    }
  }

  /** When a call came, when its reply was due, and the metadata of the stub that served it. */
  public record Served(Instant received, Instant replied, Map<String, Object> metadata) {}

  StubServer(String name, Address address, StubFolder folder) {
    this.address = address;
    api = new AdminApi(Server.title(name), address.outside().url() + "/__admin");
    stubs = folder.stubs();
    reset();
    folder.bodies().forEach((as, file) -> api.send("PUT", "/files/" + as, InputFiles.read(file)));
    load();
    journal = new Journal(api);
    // The first reading is slow in a new server.
    journal.read(call -> {});
  }

  /**
   * The stubs in the order in which they are tried. Each has a negative priority of its own, and
   * the last matches every call.
   */
  public List<Stub> stubs() {
    return stubs;
  }

  /**
   * Adds mappings from the last to the first. Among equal priorities, the newest is tried first.
   */
  public void add(List<ObjectNode> mappings) {
    api.post("/mappings/import", Map.of("mappings", mappings));
  }

  /** Moves a WireMock scenario, whose name needs no escaping, to a state. */
  public void setState(String scenario, String state) {
    api.put("/scenarios/" + scenario + "/state", Map.of("state", state));
  }

  /** Removes the mappings whose metadata has a number below the limit under this key. */
  public void removeBelow(String key, int limit) {
    api.post(
        "/mappings/remove-by-metadata",
        Map.of("matchesJsonPath", "$[?(@." + key + " < " + limit + ")]"));
  }

  /** Tells the listener of every call that is read from now on, one at a time. */
  public void listen(Consumer<Served> listener) {
    journal.listen(listener);
  }

  /** Tells the listeners of every call so far, and takes none from {@code readCalls}. */
  public void catchUp() {
    journal.fetch();
  }

  /** Like {@link #catchUp}, for a run that never reads the calls. */
  public void discardCalls() {
    journal.discard();
  }

  void readCalls(Consumer<StubCall> reader) {
    journal.read(reader);
  }

  @Override
  public Address address() {
    return address;
  }

  @Override
  public void requireAlive() {
    api.text("/health");
  }

  private void reset() {
    api.post("/reset", Map.of());
    api.post("/settings", Map.of());
    for (JsonNode file : api.get("/files")) {
      if (file.asText().matches(StubFolder.PLAIN_NAME)) {
        api.delete("/files/" + file.asText());
      }
    }
  }

  private void load() {
    try {
      add(stubs.stream().map(Stub::mapping).toList());
    } catch (AdminApi.Refused all) {
      for (Stub stub : stubs) {
        try {
          api.post("/mappings", stub.mapping());
        } catch (AdminApi.Refused one) {
          throw new SetupException(
              stub.file() + ": WireMock refuses this mapping: " + reason(one.reply()), one);
        }
      }
      throw all;
    }
  }

  private static String reason(String reply) {
    try {
      JsonNode error = new ObjectMapper().readTree(reply).path("errors").path(0);
      String place = error.at("/source/pointer").asText();
      return error.path("detail").asText(reply) + (place.isEmpty() ? "" : " (at " + place + ")");
    } catch (IOException notJson) {
      return reply;
    }
  }
}
