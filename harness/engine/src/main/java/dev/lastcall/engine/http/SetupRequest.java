package dev.lastcall.engine.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.engine.outcome.JsonText;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.SetupStep;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sends a set-up step's request, and finds values in its reply. */
public record SetupRequest(SetupStep.Request step) {
  public TargetClient.Reply send(TargetClient client, Endpoint to, UnaryOperator<String> values)
      throws IOException, InterruptedException {
    var template = new RequestTemplate(step.asSubmit(), true, values);
    TaskValues none = name -> null;
    Map<String, String> headers = new HashMap<>();
    template.headers(none, headers::put);
    // The jobs that it causes are no task's work, and the probe leaves out those of a trial.
    headers.put(ProbeAgent.HEADER, Integer.toString(ProbeAgent.FIRST_TRIAL));
    return client.send(
        to, step.method(), template.path(none), headers, template.body(none), step.timeout());
  }

  public boolean succeeded(TargetClient.Reply reply) {
    return step.accepted().isEmpty() ? reply.ok() : step.accepted().contains(reply.status());
  }

  /** The value, unless it is missing or empty. Of several, the last holds, as with cookies. */
  public static Optional<String> find(SetupStep.Saved where, TargetClient.Reply reply) {
    return candidates(where, reply)
        .reduce((first, last) -> last)
        .filter(Predicate.not(String::isBlank));
  }

  private static Stream<String> candidates(SetupStep.Saved where, TargetClient.Reply reply) {
    if (where.header() != null) {
      return reply.header(where.header());
    }
    if (where.cookie() != null) {
      return reply
          .header("Set-Cookie")
          .map(cookie -> cookie.split(";", 2)[0].split("=", 2))
          .filter(pair -> pair.length == 2 && pair[0].strip().equals(where.cookie()))
          .map(pair -> pair[1].strip());
    }
    if (where.pattern() != null) {
      return Pattern.compile(where.pattern())
          .matcher(reply.body())
          .results()
          .limit(1)
          .flatMap(match -> Stream.ofNullable(match.group(Math.min(1, match.groupCount()))));
    }
    JsonNode value = JsonText.parse(reply.body()).at(where.json());
    return value.isValueNode() && !value.isNull() ? Stream.of(value.asText()) : Stream.empty();
  }
}
