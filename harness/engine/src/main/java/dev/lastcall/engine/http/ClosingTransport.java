package dev.lastcall.engine.http;

import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.jetty.client.transport.HttpClientTransportOverHTTP;
import org.eclipse.jetty.client.transport.HttpExchange;
import org.eclipse.jetty.client.transport.SendFailure;
import org.eclipse.jetty.client.transport.internal.HttpConnectionOverHTTP;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.Promise;
import org.jspecify.annotations.Nullable;

/** Mends when and how Jetty closes a connection of HTTP/1.1. */
final class ClosingTransport extends HttpClientTransportOverHTTP {
  private static final Duration LONGEST_UNUSED = Duration.ofMillis(20);

  private enum Use {
    NONE,
    CARRIES,
    DROPPED
  }

  ClosingTransport(ClientConnector connector) {
    super(connector);
  }

  @Override
  public Connection newConnection(EndPoint endPoint, Map<String, Object> context) {
    return new Closing(endPoint, context);
  }

  private static final class Closing extends HttpConnectionOverHTTP {
    private final AtomicReference<Use> use = new AtomicReference<>(Use.NONE);

    Closing(EndPoint endPoint, Map<String, Object> context) {
      super(endPoint, context);
    }

    /**
     * The request that it was opened for may have found another. A stopping server, such as Go's,
     * waits for a connection's first request, and would be blamed for that wait.
     */
    @Override
    public void onOpen() {
      super.onOpen();
      if (use.get() == Use.NONE) {
        getHttpDestination()
            .getHttpClient()
            .getScheduler()
            .schedule(this::dropIfUnused, LONGEST_UNUSED);
      }
    }

    private void dropIfUnused() {
      if (use.compareAndSet(Use.NONE, Use.DROPPED)) {
        close();
      }
    }

    /** A request that comes too late is not yet written, and Jetty gives it another connection. */
    @Override
    public @Nullable SendFailure send(HttpExchange exchange) {
      if (use.compareAndExchange(Use.NONE, Use.CARRIES) != Use.DROPPED) {
        return super.send(exchange);
      }
      close();
      return new SendFailure(new ClosedChannelException(), true);
    }

    /**
     * Jetty looks for a request to fail, drops the timeouts, and only then closes the socket, so
     * one that comes in between would never end.
     */
    @Override
    protected void close(Throwable failure) {
      super.close(failure);
      abort(failure, Promise.noop());
    }
  }
}
