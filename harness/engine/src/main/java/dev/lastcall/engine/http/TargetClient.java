package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Submit;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.eclipse.jetty.client.ByteBufferRequestContent;
import org.eclipse.jetty.client.CompletableResponseListener;
import org.eclipse.jetty.client.ContentResponse;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/** HTTP to the target and nowhere else: no retry, redirect, proxy, cookie or authentication. */
public final class TargetClient implements AutoCloseable {

  /** The most of a reply's body that is kept. */
  static final int BODY_LIMIT = 1 << 20;

  private final Submit.Protocol protocol;
  private final HttpClient http;
  private final HttpClient own;

  /** A whole reply. Its headers are found by name in any case. */
  public record Reply(int status, String body, Map<String, List<String>> headers) {
    public Stream<String> header(String name) {
      return headers.getOrDefault(name, List.of()).stream();
    }

    public @Nullable String location() {
      return header("Location").findFirst().orElse(null);
    }

    public boolean ok() {
      return status / 100 == 2;
    }
  }

  public TargetClient() {
    this(Submit.Protocol.HTTP);
  }

  public TargetClient(Submit.Protocol protocol) {
    this.protocol = protocol;
    http = JettyClients.http1(false);
    own = protocol.isHttp2() ? Http2.client() : http;
  }

  /** How requests are sent, unless they say. */
  public Submit.Protocol protocol() {
    return protocol;
  }

  /** The thread that reads the replies in HTTP/1.1. */
  ManagedSelector reader() {
    return http.getContainedBeans(ManagedSelector.class).iterator().next();
  }

  /**
   * One GET on a connection of its own.
   *
   * @throws IOException if no whole reply came in time
   */
  public Reply get(Endpoint to, String path, Map<String, String> headers, Duration timeout)
      throws IOException, InterruptedException {
    return send(to, "GET", path, headers, null, timeout);
  }

  /** The same in HTTP/1.1, as the kubelet asks, and over TLS if {@code https}. */
  public Reply get(
      Endpoint to, boolean https, String path, Map<String, String> headers, Duration timeout)
      throws IOException, InterruptedException {
    return fetch(
        request(http, URI.create(to.url()), path, timeout, true).scheme(https ? "https" : "http"),
        headers,
        timeout);
  }

  /** The same for any method, with a body if there is one. */
  Reply send(
      Endpoint to,
      String method,
      String path,
      Map<String, String> headers,
      byte @Nullable [] body,
      Duration timeout)
      throws IOException, InterruptedException {
    Request request =
        request(uri(to, protocol), path, timeout, true)
            .method(method)
            .headers(all -> all.put(HttpHeader.HOST, host(to, protocol)));
    return fetch(
        body == null
            ? request
            : request.body(new ByteBufferRequestContent(null, List.of(ByteBuffer.wrap(body)))),
        headers,
        timeout);
  }

  private static Reply fetch(Request request, Map<String, String> headers, Duration timeout)
      throws IOException, InterruptedException {
    request.headers(all -> headers.forEach(all::put));
    try {
      ContentResponse reply =
          new CompletableResponseListener(inLane(request, 0, true), BODY_LIMIT)
              .send()
              .get(timeout.plus(Driver.OVERTIME).toMillis(), TimeUnit.MILLISECONDS);
      Map<String, List<String>> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      reply
          .getHeaders()
          .forEach(
              it ->
                  fields
                      .computeIfAbsent(it.getName(), name -> new ArrayList<>())
                      .add(it.getValue()));
      return new Reply(reply.getStatus(), new String(reply.getContent(), UTF_8), fields);
    } catch (ExecutionException e) {
      throw new IOException(
          e.getCause() instanceof TimeoutException ? "no reply in time" : "no reply", e);
    } catch (TimeoutException e) {
      throw new IllegalStateException(
          "The HTTP client left a request open long past its timeout", e);
    }
  }

  /** A fresh request asks for its connection to be closed after it. */
  Request request(URI to, String path, Duration timeout, boolean fresh) {
    return request(own, to, path, timeout, fresh);
  }

  /** Requests share connections only if they have the same lane and none is fresh. */
  static Request inLane(Request request, int lane, boolean fresh) {
    return request.tag(fresh ? ~lane : lane);
  }

  static URI uri(Endpoint to, Submit.Protocol protocol) {
    return URI.create((protocol.isTls() ? "https://" : "http://") + to.authority());
  }

  /** A server may refuse a host that its certificate does not name, and most name localhost. */
  static String host(Endpoint to, Submit.Protocol protocol) {
    return protocol.isTls() && to.host().equals("127.0.0.1")
        ? "localhost:" + to.port()
        : to.authority();
  }

  private Request request(HttpClient client, URI to, String path, Duration timeout, boolean fresh) {
    Request request =
        client.newRequest(to).path(path).timeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
    if (protocol.isHttp2() && client.equals(own)) {
      return request.onRequestBegin(Http2::nameTheHost);
    }
    return fresh ? request.headers(all -> all.put(HttpHeader.CONNECTION, "close")) : request;
  }

  /** Gives up on every request that is still open. */
  @Override
  public void close() {
    LifeCycle.stop(http);
    LifeCycle.stop(own);
  }
}
