package dev.lastcall.engine.dependency.wiremock;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.engine.dependency.InputFiles;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.Injector;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.JsonText;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.scenario.SetupException;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** WireMock, serving one run's stubs. */
public final class StubServer implements RunningDependency {
  private final String name;
  private final AdminApi api;
  private final List<Stub> stubs;
  private final CallJournal journal;
  private final @Nullable Certificate certificate;

  /** A mapping, which must not be changed, and the file that it came from. */
  record Stub(String file, ObjectNode mapping) {
    /** Whether it belongs to a WireMock scenario. */
    boolean isStateful() {
      return mapping.hasNonNull("scenarioName");
    }
  }

  StubServer(String name, Address address, StubFolder folder, @Nullable Certificate certificate) {
    this.name = name;
    this.certificate = certificate;
    api = new AdminApi(RunningDependency.title(name), address.outside());
    stubs = folder.stubs();
    reset();
    folder.bodies().forEach((as, file) -> api.send("PUT", "/files/" + as, InputFiles.read(file)));
    load();
    journal = new CallJournal(api);
    // The first reading is slow in a new server.
    journal.read(call -> {});
  }

  /**
   * The stubs in the order in which they are tried. Each has a negative priority of its own, and
   * the last matches every call.
   */
  List<Stub> stubs() {
    return stubs;
  }

  /**
   * Adds mappings from the last to the first. Among equal priorities, the newest is tried first.
   */
  void add(List<ObjectNode> mappings) {
    api.post("/mappings/import", Map.of("mappings", mappings));
  }

  /** Moves a WireMock scenario, whose name needs no escaping, to a state. */
  void setState(String scenario, String state) {
    api.send("PUT", "/scenarios/" + scenario + "/state", Map.of("state", state));
  }

  /** Removes the mappings whose metadata has a number below the limit under this key. */
  void removeBelow(String key, int limit) {
    api.post(
        "/mappings/remove-by-metadata",
        Map.of("matchesJsonPath", "$[?(@." + key + " < " + limit + ")]"));
  }

  /** The calls that it has received. */
  public CallJournal journal() {
    return journal;
  }

  @Override
  public DependencyObserver observer(Sources run) {
    return new StubObserver(name, journal, run);
  }

  @Override
  public Witness witness(List<Injection> slowing) {
    return new JournalWitness(journal, slowing);
  }

  @Override
  public Injector injector(List<Injection> injections) {
    return new StubFaults(this, injections);
  }

  @Override
  public Optional<Certificate> certificate() {
    return Optional.ofNullable(certificate);
  }

  @Override
  public Optional<String> advice() {
    return certificate()
        .map(
            any ->
                "If the target does not trust %s, give a JVM -Djavax.net.ssl.trustStore=${%1$s.truststore}, and another program ${%1$s.ca-file}."
                    .formatted(name));
  }

  /** Where the harness reaches it, past any fault. */
  public String url() {
    return api.at().url();
  }

  @Override
  public void requireAlive() {
    api.get("/health");
  }

  private void reset() {
    api.post("/reset", Map.of());
    api.post("/settings", Map.of());
    for (JsonNode file : api.get("/files")) {
      if (file.asText().matches(StubFolder.PLAIN_NAME)) {
        api.send("DELETE", "/files/" + file.asText(), null);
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
              stub.file() + ": WireMock refuses this mapping: " + reason(one.reply), one);
        }
      }
      throw all;
    }
  }

  private static String reason(String reply) {
    JsonNode error = JsonText.parse(reply).path("errors").path(0);
    String place = error.at("/source/pointer").asText();
    return error.path("detail").asText(reply) + (place.isEmpty() ? "" : " (at " + place + ")");
  }
}
