package dev.lastcall.grpc;

import dev.lastcall.engine.http.MessageText;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Workload;
import io.grpc.Metadata;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** A call's message and headers, which lack only a task's own values. Each value stays text. */
final class CallTemplate {
  private final MessageText message;
  private final Map<String, MessageText> headers;

  CallTemplate(Workload workload, UnaryOperator<String> values) {
    var submit = (Grpc) workload.submit();
    message = MessageText.body(submit.message(), submit, values);
    headers = MessageText.headers(workload, values);
  }

  String message(TaskValues task) {
    return message.fill(task);
  }

  Map<String, String> headers(TaskValues task) {
    Map<String, String> filled = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.forEach((name, value) -> filled.put(name, value.fill(task)));
    filled.forEach(CallTemplate::requireAscii);
    return filled;
  }

  /** As in other gRPC tools, the value of a header whose name ends in -bin is given in Base64. */
  static Metadata metadata(Map<String, String> headers) {
    Metadata metadata = new Metadata();
    headers.forEach(
        (name, value) -> {
          if (name.toLowerCase(Locale.ROOT).endsWith(Metadata.BINARY_HEADER_SUFFIX)) {
            var key =
                Metadata.Key.of(name.toLowerCase(Locale.ROOT), Metadata.BINARY_BYTE_MARSHALLER);
            metadata.put(key, decoded(name, value));
          } else {
            metadata.put(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER), value);
          }
        });
    return metadata;
  }

  private static void requireAscii(String name, String value) {
    if (value.chars().anyMatch(c -> c < ' ' || c > '~')) {
      throw new SetupException("The header " + name + " must be ASCII text with no line break.");
    }
  }

  private static byte[] decoded(String name, String value) {
    try {
      return Base64.getDecoder().decode(value);
    } catch (IllegalArgumentException e) {
      throw new SetupException(
          "The header " + name + " is binary, so its value must be Base64.", e);
    }
  }
}
