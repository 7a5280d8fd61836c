package dev.lastcall.junit;

import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.WebSocket;
import java.time.Duration;
import java.util.function.Function;

/** A task as a WebSocket, which is opened, held and judged by how it is closed. */
public final class WebSocketSpec extends TransportSpec<WebSocketSpec> {
  private WebSocketSpec(Function<Submit, Submit> edits) {
    super(WebSocket.class, edits);
  }

  static WebSocketSpec at(String path) {
    return new WebSocketSpec(it -> it).with(WebSocket::path, path);
  }

  /** A text to send once it is open, which may hold {@code ${id}} and the other placeholders. */
  public WebSocketSpec send(String text) {
    return with(WebSocket::send, text);
  }

  /** Closes it after this long, if the target has not. */
  public WebSocketSpec hold(Duration time) {
    return with(WebSocket::hold, time);
  }

  /** Connects over TLS, without verifying the certificate. */
  public WebSocketSpec tls() {
    return with(WebSocket::tls, true);
  }

  /** The close codes that are a proper end, instead of 1000, 1001 and 1012. */
  public WebSocketSpec closes(int... codes) {
    return with(WebSocket::closes, SubmitSpec.setOf(codes));
  }

  /** The statuses and close codes that mean "not now", instead of 429, 503 and 1013. */
  public WebSocketSpec rejected(int... statuses) {
    return with(WebSocket::rejected, SubmitSpec.setOf(statuses));
  }

  /** How long a task may take beyond its hold before it counts as hung. */
  @Override
  public WebSocketSpec timeout(Duration timeout) {
    return with(WebSocket::patience, timeout);
  }

  @Override
  WebSocketSpec of(Function<Submit, Submit> all) {
    return new WebSocketSpec(all);
  }
}
