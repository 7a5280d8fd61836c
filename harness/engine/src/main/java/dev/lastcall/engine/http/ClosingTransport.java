package dev.lastcall.engine.http;

import java.util.Map;
import org.eclipse.jetty.client.transport.HttpClientTransportOverHTTP;
import org.eclipse.jetty.client.transport.internal.HttpConnectionOverHTTP;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.Promise;

/**
 * Ends a request that is written while its connection closes. Jetty looks for a request to fail,
 * drops the timeouts, and only then closes the socket, so one that comes in between never ends.
 */
final class ClosingTransport extends HttpClientTransportOverHTTP {

  ClosingTransport(ClientConnector connector) {
    super(connector);
  }

  @Override
  public Connection newConnection(EndPoint endPoint, Map<String, Object> context) {
    return new HttpConnectionOverHTTP(endPoint, context) {
      @Override
      protected void close(Throwable failure) {
        super.close(failure);
        abort(failure, Promise.noop());
      }
    };
  }
}
