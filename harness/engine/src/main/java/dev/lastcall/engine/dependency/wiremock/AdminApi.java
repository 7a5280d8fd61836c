package dev.lastcall.engine.dependency.wiremock;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import org.jspecify.annotations.Nullable;

/**
 * WireMock's admin API. Its own client is large, goes through the JVM's proxy, and may send a
 * request twice.
 *
 * @param server its name in messages, at the start of a sentence
 */
record AdminApi(String server, Endpoint at) {
  private static final int TIMEOUT_MILLIS = 10_000;
  private static final ObjectMapper JSON =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY);

  /** The server answered, with an error. */
  static final class Refused extends SetupException {
    final String reply;

    private Refused(String request, String reply) {
      super(request + ": " + reply);
      this.reply = reply;
    }
  }

  JsonNode get(String path) {
    return exchange("GET", path, null, JSON::readTree);
  }

  <T> T post(String path, Object body, Class<T> reply) {
    return exchange("POST", path, body, in -> JSON.readValue(in, reply));
  }

  void post(String path, Object body) {
    send("POST", path, body);
  }

  /** A body is sent as JSON, unless it is bytes. */
  void send(String method, String path, @Nullable Object body) {
    exchange(method, path, body, in -> in.transferTo(OutputStream.nullOutputStream()));
  }

  private interface Reader<T> {
    T read(InputStream in) throws IOException;
  }

  private <T> T exchange(String method, String path, @Nullable Object body, Reader<T> reader) {
    try {
      HttpURLConnection http = at.request("/__admin" + path, TIMEOUT_MILLIS);
      http.setRequestMethod(method);
      if (body != null) {
        byte[] bytes = body instanceof byte[] file ? file : JSON.writeValueAsBytes(body);
        http.setRequestProperty("Content-Type", "application/json");
        // A streamed request is never sent twice, which would lose a reading of the journal.
        http.setFixedLengthStreamingMode(bytes.length);
        http.setDoOutput(true);
        try (OutputStream out = http.getOutputStream()) {
          out.write(bytes);
        }
      }
      if (http.getResponseCode() >= 400) {
        try (InputStream error = http.getErrorStream()) {
          throw new Refused(
              server + " answered " + http.getResponseCode() + " to " + method + " " + path,
              error == null ? "" : new String(error.readNBytes(4000), UTF_8).strip());
        }
      }
      try (InputStream in = http.getInputStream()) {
        return reader.read(in);
      }
    } catch (IOException e) {
      throw new ServerLost(server, e);
    }
  }
}
