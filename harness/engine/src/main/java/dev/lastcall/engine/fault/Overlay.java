package dev.lastcall.engine.fault;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.engine.dependency.StubServer.Stub;
import dev.lastcall.engine.fault.Turns.Turn;
import dev.lastcall.scenario.Effect;
import java.util.ArrayList;
import java.util.List;

/**
 * Faulty copies of the user's stubs. A copy has its original's priority and is newer, so WireMock
 * prefers it, and a call that comes while an overlay is being added still gets the right stub.
 */
final class Overlay {
  /** The metadata key of an overlay's number. */
  static final String NUMBER = "overlay";

  /** The metadata key of the ids of the faults that a copy carries out. */
  static final String FAULTS = "faults";

  /** The WireMock scenario whose state is the next call's turn. */
  private static final String CIRCLE = "lastcall-turns";

  private Overlay() {}

  static List<ObjectNode> of(List<Stub> stubs, List<Turn> turns, int number) {
    List<ObjectNode> copies = new ArrayList<>();
    for (Stub stub : stubs) {
      for (int turn = 0; turn < turns.size(); turn++) {
        ObjectNode copy = copy(stub.mapping(), turns.get(turn));
        copy.withObjectProperty("metadata").put(NUMBER, number);
        if (turns.size() > 1) {
          copy.put("scenarioName", CIRCLE)
              .put("newScenarioState", state((turn + 1) % turns.size()));
        }
        // The last turn needs no state, so a call cannot slip through while others move the state.
        if (turn < turns.size() - 1) {
          copy.put("requiredScenarioState", state(turn));
        }
        copies.add(copy);
      }
    }
    return copies;
  }

  /**
   * Stubs that no call reaches, which declare the circle's states for good. WireMock fails a call
   * that moves to a state whose stubs are just being added or removed.
   */
  static List<ObjectNode> states(int turns) {
    List<ObjectNode> declarations = new ArrayList<>();
    for (int turn = 0; turn < turns; turn += 2) {
      declarations.add(
          JsonNodeFactory.instance
              .objectNode()
              .put("priority", 0)
              .put("scenarioName", CIRCLE)
              .put("requiredScenarioState", state(turn))
              .put("newScenarioState", state(turn + 1)));
    }
    return declarations;
  }

  private static ObjectNode copy(ObjectNode original, Turn turn) {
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
    turn.faults().forEach(copy.withObjectProperty("metadata").putArray(FAULTS)::add);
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

  private static String state(int turn) {
    return turn == 0 ? "Started" : Integer.toString(turn);
  }
}
