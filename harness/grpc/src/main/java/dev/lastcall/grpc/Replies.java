package dev.lastcall.grpc;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.DynamicMessage;
import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.ReplyMatcher;
import dev.lastcall.engine.load.ReplyRule;
import dev.lastcall.engine.outcome.JsonText;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import org.jspecify.annotations.Nullable;

/** The messages that answer one call. They are read as JSON only where something needs that. */
final class Replies {
  private static final int MOST_KEPT = 1 << 16;

  private final RemoteMethod method;
  private final boolean areOutcome;
  private final boolean trial;
  private final @Nullable String idPointer;
  private final @Nullable ReplyMatcher matcher;
  private final StringBuilder text = new StringBuilder();
  private String id = "";
  private boolean any;
  private long size;

  Replies(Workload workload, RemoteMethod method, @Nullable ReplyRule rule, Dispatch task) {
    this.method = method;
    trial = task.trial();
    matcher = rule == null ? null : rule.matcher(task);
    areOutcome = workload.outcomes().source() instanceof Outcomes.Response;
    idPointer =
        workload.submit().assignedId() instanceof Submit.AssignedId.Json json
            ? json.pointer()
            : null;
  }

  void add(DynamicMessage message) {
    // In a stream, an empty message counts too.
    size += message.getSerializedSize() + (method.streams() ? 1 : 0);
    any = true;
    if (matcher != null || trial || (idPointer != null && id.isEmpty())) {
      read(method.json(message));
    }
  }

  private void read(String json) {
    if (matcher != null) {
      matcher.add(json + "\n");
    }
    if (idPointer != null && id.isEmpty()) {
      JsonNode value = JsonText.parse(json).at(idPointer);
      id = value.isTextual() || value.isNumber() ? value.asText() : "";
    }
    if (trial && text.length() < MOST_KEPT) {
      text.append(json).append('\n');
    }
  }

  /** Why a reply that has ended with an accepting status is not known to be whole. */
  Task.@Nullable Trouble doubt() {
    if (matcher != null) {
      return matcher.trouble();
    }
    return method.streams() ? Task.Trouble.STREAMED : null;
  }

  boolean any() {
    return any;
  }

  /** Whether a unary call lacks its one message. */
  boolean missing() {
    return !any && !method.streams();
  }

  /** The id in the first message that has one where {@code id-from} says, or "". */
  String id() {
    return id;
  }

  int size() {
    return areOutcome ? (int) Math.min(size, Integer.MAX_VALUE) : Task.UNMEASURED;
  }

  /** Those of a trial task, one on a line. */
  String text() {
    return matcher == null || matcher.matches() ? text.toString().strip() : matcher.end();
  }
}
