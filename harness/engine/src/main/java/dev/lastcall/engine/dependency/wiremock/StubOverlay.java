package dev.lastcall.engine.dependency.wiremock;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.engine.dependency.wiremock.CallRotation.Turn;
import dev.lastcall.engine.dependency.wiremock.StubServer.Stub;
import dev.lastcall.scenario.Effect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Faulty copies of all the user's stubs. A copy has its original's priority and is newer, so
 * WireMock prefers it to the original and to older overlays. Adding stubs is slow, so the copies
 * are added ahead of time, each waiting for a state of a WireMock scenario.
 */
record StubOverlay(StubServer server, List<Turn> turns, int number) {
  /** The metadata key of an overlay's number. */
  static final String NUMBER = "overlay";

  /** The metadata key of the ids of the faults that a copy carries out. */
  static final String FAULTS = "faults";

  private static final String ON = "on";

  /** Adds the copies, idle. Running the result switches them on. */
  Runnable stage() {
    // The scenario that switches on one copy of each stub, for the calls that take no turn.
    String gate = "lastcall-gate-" + number;
    // The scenario whose state is the next call's turn.
    String circle = "lastcall-turns-" + number;
    List<ObjectNode> idle = new ArrayList<>();
    List<ObjectNode> stateful = new ArrayList<>();
    boolean shared = turns.size() > 1;
    Turn commonest = commonest();
    for (Stub stub : server.stubs()) {
      for (int turn = 0; shared && turn < turns.size(); turn++) {
        idle.add(
            waiting(copy(stub.mapping(), turns.get(turn)), circle, Integer.toString(turn))
                .put("newScenarioState", Integer.toString((turn + 1) % turns.size())));
      }
      // With a share, a call gets this copy only if others move the state while it looks for its
      // turn.
      ObjectNode usual = copy(stub.mapping(), commonest);
      if (stub.isStateful()) {
        stateful.add(usual);
      } else {
        idle.add(waiting(usual, gate, ON));
      }
    }
    // WireMock fails a call that meets a stub before its scenario exists. These two are added
    // first, and no call gets as far as their priority.
    idle.add(waiting(numbered().put("priority", 0), gate, ON));
    idle.add(waiting(numbered().put("priority", 0), circle, ON));
    server.add(idle);
    return () -> {
      if (shared) {
        server.setState(circle, "0");
      }
      server.setState(gate, ON);
      // A stub has only one scenario, so these could not wait.
      if (!stateful.isEmpty()) {
        server.add(stateful);
      }
    };
  }

  private Turn commonest() {
    return Collections.max(
        turns, Comparator.comparingInt(turn -> Collections.frequency(turns, turn)));
  }

  private ObjectNode numbered() {
    ObjectNode mapping = JsonNodeFactory.instance.objectNode();
    mapping.putObject("metadata").put(NUMBER, number);
    return mapping;
  }

  private static ObjectNode waiting(ObjectNode mapping, String scenario, String state) {
    return mapping.put("scenarioName", scenario).put("requiredScenarioState", state);
  }

  private ObjectNode copy(ObjectNode original, Turn turn) {
    ObjectNode copy = original.deepCopy();
    Effect reply = turn.reply();
    if (reply != null) {
      // A call that fails sets off nothing that the stub would have.
      copy.remove(List.of("newScenarioState", "postServeActions", "serveEventListeners"));
      ObjectNode response = copy.putObject("response");
      if (reply instanceof Effect.Status status) {
        response.put("status", status.code());
      } else {
        response.put("fault", fault(((Effect.Broken) reply).reply()));
      }
    }
    if (turn.delayMillis() > 0) {
      ObjectNode response = copy.withObjectProperty("response");
      long delay = response.path("fixedDelayMilliseconds").asLong() + turn.delayMillis();
      response.put("fixedDelayMilliseconds", Math.min(delay, Integer.MAX_VALUE));
    }
    turn.faults()
        .forEach(copy.withObjectProperty("metadata").put(NUMBER, number).putArray(FAULTS)::add);
    return copy;
  }

  private static String fault(Effect.Broken.Reply reply) {
    return switch (reply) {
      case EMPTY -> "EMPTY_RESPONSE";
      case GARBAGE -> "RANDOM_DATA_THEN_CLOSE";
      case MALFORMED -> "MALFORMED_RESPONSE_CHUNK";
      case RESET -> "CONNECTION_RESET_BY_PEER";
    };
  }
}
