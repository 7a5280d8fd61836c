package dev.lastcall.scenario;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A task as a WebSocket, which is opened, held and judged by how it is closed. */
@FileKey(name = "websocket", value = "A WebSocket for each task.")
public record WebSocket(
    @FileKey(value = "The path and query. May hold ${id}.", as = KeyType.URL_PATH, shorthand = true)
        String path,
    @FileKey(value = "A text to send once it is open. May hold ${id}.", as = KeyType.LITERAL)
        @Nullable String send,
    @FileKey(value = "Close it after this long. Default: the target does.", as = KeyType.TIME)
        @Nullable Duration hold,
    @FileKey(value = "Connect over TLS, without verifying the certificate.", or = "false")
        boolean tls,
    @FileKey("The handshake's headers. Take a token from ${env:NAME}.") Map<String, String> headers,
    @FileKey(
            value = "A CSV file. Each task takes the next row, as ${data.COLUMN}.",
            as = KeyType.FILE)
        @Nullable Path data,
    @FileKey(value = "Close codes that are a proper end.", or = "1000, 1001, 1012")
        Set<Integer> closes,
    @FileKey(value = "Statuses and close codes that mean \"not now\".", or = "429, 503, 1013")
        Set<Integer> rejected,
    @FileKey(value = "The form of ${id}.", or = "text") Ids ids,
    @FileKey(
            name = "timeout",
            value = "How long a task may take beyond its hold.",
            as = KeyType.LENGTH,
            or = "10s")
        Duration patience)
    implements Submit, Editable<WebSocket> {
  /** The status of a handshake that succeeded, and so of a task that then got no close frame. */
  public static final int OPENED = 101;

  /** The close code of a socket that has served its purpose. */
  public static final int NORMAL = 1000;

  public WebSocket {
    headers = Collections.unmodifiableMap(new LinkedHashMap<>(headers));
    closes = Collections.unmodifiableSet(new TreeSet<>(closes));
    rejected = Collections.unmodifiableSet(new TreeSet<>(rejected));
  }

  /** A WebSocket at this path, with every default. */
  public static WebSocket at(String path) {
    return Records.blank(WebSocket.class).with(WebSocket::path, path);
  }

  /** Whether a task's status is a close code, and not that of its handshake. */
  public static boolean isCloseCode(int status) {
    return status >= 1000 && status <= 4999;
  }

  /** The request that opens it. */
  public Http handshake() {
    return Http.to(path)
        .with(Http::method, "GET")
        .with(Http::headers, headers)
        .with(Http::data, data)
        .with(Http::protocol, protocol())
        .with(Http::timeout, patience);
  }

  @Override
  public Carrier carrier() {
    return Carrier.WEBSOCKET;
  }

  /** That of its handshake. */
  public Protocol protocol() {
    return tls ? Protocol.HTTPS : Protocol.HTTP;
  }

  @Override
  public Duration timeout() {
    return hold == null ? patience : patience.plus(hold);
  }

  @Override
  public List<String> texts() {
    return Stream.of(Stream.of(path), Stream.ofNullable(send), headers.values().stream())
        .flatMap(each -> each)
        .toList();
  }

  @Override
  public void require(Key submit, Workload workload, Scenario scenario) {
    Key key = submit.then("websocket");
    HttpRules.requireHeaders(key.then("headers"), headers);
    for (String name : headers.keySet()) {
      key.then("headers", name)
          .require(
              !name.matches("(?i)connection|upgrade|sec-websocket-(key|version|extensions)"),
              "is set by the handshake itself. Remove it.");
    }
    SubmitRules.requireOneKindOfPort(key.then("tls"), this, scenario);
    closes.forEach(code -> requireCloseCode(key.then("closes"), code));
    rejected.stream()
        .filter(status -> status < 300 || status > 599)
        .forEach(code -> requireCloseCode(key.then("rejected"), code));
    key.require(
        workload.outcomes().source() instanceof Outcomes.Response
            || workload.expect().context() != null
            || SubmitRules.sendsId(this),
        "nothing ties a task to its outcome. Put ${id} in the path, a header or send.");
  }

  private static void requireCloseCode(Key key, int code) {
    key.require(isCloseCode(code), code + " is not a close code from 1000 to 4999.");
    key.require(code != 1005, "a close frame with no code counts as 1000. List that.");
    key.require(code != 1006, "1006 is never sent: it stands for an end with no close frame.");
  }
}
