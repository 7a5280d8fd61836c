package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Driver;
import dev.lastcall.files.keys.KindModules;
import dev.lastcall.scenario.SetupException;
import java.time.Duration;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.HttpClientTransport;
import org.eclipse.jetty.client.ProxyAuthenticationProtocolHandler;
import org.eclipse.jetty.client.RedirectProtocolHandler;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.client.transport.HttpClientTransportOverHTTP;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.util.SocketAddressResolver;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.Invocable;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/** Starts Jetty's client with no retry, redirect, proxy, cookie or authentication. */
final class JettyClients {
  private static final Duration UNLIMITED = Duration.ofDays(1);

  private JettyClients() {}

  /** Says which module to add, unless this class of it is there. */
  static void require(String module, String className) {
    try {
      Class.forName(className, false, JettyClients.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new SetupException(KindModules.advice(module), e);
    }
  }

  /** A client of HTTP/1.1. The argument is that of {@link ResetAwareConnector}. */
  static HttpClient http1(boolean readsToTheEnd) {
    HttpClientTransportOverHTTP transport = new ClosingTransport(connector(readsToTheEnd));
    transport.setInvocationType(Invocable.InvocationType.NON_BLOCKING);
    // Each connection would build a cache of its own, which costs more than it saves.
    transport.setHeaderCacheSize(0);
    return start(new HttpClient(transport));
  }

  static ClientConnector connector(boolean readsToTheEnd) {
    var unused = JettyLog.logger();
    QueuedThreadPool threads = new QueuedThreadPool(8, 2);
    threads.setName("lastcall-driver");
    threads.setDaemon(true);
    threads.setStopTimeout(0);
    ClientConnector connector = new ResetAwareConnector(readsToTheEnd);
    connector.setSelectors(1);
    // Only the target is ever called, and like the kubelet Lastcall does not verify its
    // certificate.
    connector.setSslContextFactory(new SslContextFactory.Client(true));
    connector.setExecutor(threads);
    connector.setScheduler(new ScheduledExecutorScheduler("lastcall-timeouts", true));
    connector.setConnectTimeout(UNLIMITED);
    connector.setIdleTimeout(UNLIMITED);
    return connector;
  }

  /** For a transport that Jetty's client would not ask for its connector. */
  static HttpClient start(HttpClientTransport transport, ClientConnector connector) {
    HttpClient http = new HttpClient(transport);
    http.setSslContextFactory(connector.getSslContextFactory());
    http.setExecutor(connector.getExecutor());
    http.setScheduler(connector.getScheduler());
    http.setConnectTimeout(UNLIMITED.toMillis());
    http.setIdleTimeout(UNLIMITED.toMillis());
    return start(http);
  }

  private static HttpClient start(HttpClient http) {
    http.setSocketAddressResolver(new SocketAddressResolver.Sync());
    http.setFollowRedirects(false);
    http.setHttpCookieStore(new HttpCookieStore.Empty());
    http.setUserAgentField(new HttpField(HttpHeader.USER_AGENT, "lastcall"));
    http.setDefaultRequestContentType(null);
    http.setMaxConnectionsPerDestination(Driver.MOST_OPEN);
    http.setMaxRequestsQueuedPerDestination(Driver.MOST_OPEN);
    http.setMaxResponseHeadersSize(64 * 1024);
    LifeCycle.start(http);
    http.getContentDecoderFactories().clear();
    http.getProtocolHandlers().remove(RedirectProtocolHandler.NAME);
    http.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
    http.getProtocolHandlers().remove(ProxyAuthenticationProtocolHandler.NAME);
    return http;
  }
}
