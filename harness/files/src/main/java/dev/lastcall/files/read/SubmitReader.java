package dev.lastcall.files.read;

import dev.lastcall.scenario.Submit;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads {@code submit}. */
final class SubmitReader {
  private static final List<String> BODIES = List.of("body", "body-file");

  private SubmitReader() {}

  /** Each layer overrides those before it, key by key and header by header. */
  static Submit read(List<Value> layers) {
    Fields submit = layers.get(0).fields(Keys.SUBMIT);
    Map<String, String> headers = new LinkedHashMap<>();
    for (Value layer : layers) {
      Fields own = layer.fields(Keys.SUBMIT);
      submit = own.over(hasBody(own) ? submit.without(BODIES) : submit);
      Map<String, String> more = own.or("headers", Value::texts, Map.of());
      headers.keySet().removeIf(name -> more.keySet().stream().anyMatch(name::equalsIgnoreCase));
      headers.putAll(more);
    }
    return new Submit(
        submit.or("method", SubmitReader::method, "POST"),
        submit.get("path").text(),
        headers,
        hasBody(submit) ? body(submit) : null,
        submit.or("accepted", SubmitReader::accepted, Set.of()),
        submit.or("rejected", SubmitReader::statuses, Submit.DEFAULT_REJECTED),
        submit.or("ids", ids -> ids.choice(Submit.Ids.class), Submit.Ids.TEXT),
        submit.optional("id-from", SubmitReader::assignedId),
        submit.or(
            "connections",
            it -> it.choice(Submit.Connections.class),
            Submit.Connections.KEEP_ALIVE),
        submit.or("timeout", Value::time, Submit.DEFAULT_TIMEOUT));
  }

  static String method(Value value) {
    return value.text().toUpperCase(Locale.ROOT);
  }

  private static boolean hasBody(Fields submit) {
    return BODIES.stream().anyMatch(submit::has);
  }

  private static String body(Fields submit) {
    if (submit.oneOf(BODIES).equals("body")) {
      return submit.get("body").literal();
    }
    Path file = submit.get("body-file").path();
    return submit.get("body-file").explained(() -> NamedFiles.text(file));
  }

  private static Set<Integer> accepted(Value value) {
    if (value.items().isEmpty()) {
      throw value.error("lists no status. Leave it out to accept any 2xx.");
    }
    return statuses(value);
  }

  static Set<Integer> statuses(Value value) {
    return value.items().stream().map(Value::integer).collect(Collectors.toSet());
  }

  private static Submit.AssignedId assignedId(Value value) {
    if (value.isMap()) {
      return new Submit.AssignedId.Json(value.fields(Keys.ID_FROM).get("json").literal());
    }
    if (!value.text().equalsIgnoreCase("location")) {
      throw value.error("must be location, or a place in the reply such as {json: /id}.");
    }
    return new Submit.AssignedId.Location();
  }
}
