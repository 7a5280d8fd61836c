package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.runtime.Endpoint;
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
import org.eclipse.jetty.client.ProxyAuthenticationProtocolHandler;
import org.eclipse.jetty.client.RedirectProtocolHandler;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.client.transport.HttpClientTransportOverHTTP;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.util.SocketAddressResolver;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.Invocable;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.jspecify.annotations.Nullable;

/** HTTP to the target and nowhere else: no retry, redirect, proxy, cookie or authentication. */
public final class TargetClient implements AutoCloseable {

  /** The most of a reply's body that is kept. */
  static final int BODY_LIMIT = 1 << 20;

  private final HttpClient http;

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
    var unused = JettyLog.logger();
    QueuedThreadPool threads = new QueuedThreadPool(8, 2);
    threads.setName("lastcall-driver");
    threads.setDaemon(true);
    threads.setStopTimeout(0);
    ClientConnector connector = new ResetAwareConnector();
    connector.setSelectors(1);
    // Only the target is ever called, and like the kubelet Lastcall does not verify its
    // certificate.
    connector.setSslContextFactory(new SslContextFactory.Client(true));
    connector.setExecutor(threads);
    connector.setScheduler(new ScheduledExecutorScheduler("lastcall-timeouts", true));
    connector.setConnectTimeout(Duration.ofDays(1));
    connector.setIdleTimeout(Duration.ofDays(1));
    HttpClientTransportOverHTTP transport = new ClosingTransport(connector);
    transport.setInvocationType(Invocable.InvocationType.NON_BLOCKING);
    // Each connection would build a cache of its own, which costs more than it saves.
    transport.setHeaderCacheSize(0);
    http = new HttpClient(transport);
    http.setSocketAddressResolver(new SocketAddressResolver.Sync());
    http.setFollowRedirects(false);
    http.setHttpCookieStore(new HttpCookieStore.Empty());
    http.setUserAgentField(new org.eclipse.jetty.http.HttpField(HttpHeader.USER_AGENT, "lastcall"));
    http.setDefaultRequestContentType(null);
    http.setMaxConnectionsPerDestination(Driver.MOST_OPEN);
    http.setMaxRequestsQueuedPerDestination(Driver.MOST_OPEN);
    http.setMaxResponseHeadersSize(64 * 1024);
    LifeCycle.start(http);
    http.getContentDecoderFactories().clear();
    http.getProtocolHandlers().remove(RedirectProtocolHandler.NAME);
    http.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
    http.getProtocolHandlers().remove(ProxyAuthenticationProtocolHandler.NAME);
  }

  /**
   * One GET on a connection of its own.
   *
   * @throws IOException if no whole reply came in time
   */
  public Reply get(Endpoint to, String path, Map<String, String> headers, Duration timeout)
      throws IOException, InterruptedException {
    return get(to, false, path, headers, timeout);
  }

  /** The same, over TLS if {@code https}. */
  public Reply get(
      Endpoint to, boolean https, String path, Map<String, String> headers, Duration timeout)
      throws IOException, InterruptedException {
    return fetch(
        request(URI.create(to.url()), path, timeout, 0, true).scheme(https ? "https" : "http"),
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
    Request request = request(URI.create(to.url()), path, timeout, 0, true).method(method);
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
          new CompletableResponseListener(request, BODY_LIMIT)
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

  /** Requests share connections only if they have the same lane and none is fresh. */
  Request request(URI to, String path, Duration timeout, int lane, boolean fresh) {
    Request request =
        http.newRequest(to)
            .path(path)
            .tag(fresh ? ~lane : lane)
            .timeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
    return fresh ? request.headers(all -> all.put(HttpHeader.CONNECTION, "close")) : request;
  }

  /** Gives up on every request that is still open. */
  @Override
  public void close() {
    LifeCycle.stop(http);
  }
}
