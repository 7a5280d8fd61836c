package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Driver;
import dev.lastcall.history.Task;
import java.io.IOException;
import java.util.stream.Stream;
import org.eclipse.jetty.client.Connection;
import org.eclipse.jetty.client.Destination;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.MultiplexConnectionPool;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.RetryableRequestException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http2.ErrorCode;
import org.eclipse.jetty.http2.HTTP2Connection;
import org.eclipse.jetty.http2.HTTP2Session;
import org.eclipse.jetty.http2.RetryableStreamException;
import org.eclipse.jetty.http2.api.Session;
import org.eclipse.jetty.http2.client.HTTP2Client;
import org.eclipse.jetty.http2.client.transport.HttpClientTransportOverHTTP2;
import org.eclipse.jetty.http2.client.transport.internal.HttpConnectionOverHTTP2;
import org.eclipse.jetty.http2.frames.Frame;
import org.eclipse.jetty.http2.frames.GoAwayFrame;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.URIUtil;
import org.eclipse.jetty.util.thread.Invocable;
import org.jspecify.annotations.Nullable;

/** All that differs for HTTP/2. It can be loaded only with the module that brings its library. */
final class Http2 {
  private Http2() {}

  static HttpClient client() {
    ClientConnector connector = JettyClients.connector(true);
    var transport =
        new HttpClientTransportOverHTTP2(new HTTP2Client(connector)) {
          @Override
          protected Connection newConnection(
              Destination destination, Session session, HTTP2Connection connection) {
            var watched = new Watched(destination, session, connection);
            ((HTTP2Session) session).addEventListener(watched);
            return watched;
          }
        };
    transport.setInvocationType(Invocable.InvocationType.NON_BLOCKING);
    transport.setConnectionPoolFactory(
        destination -> {
          boolean fresh = destination.getOrigin().getTag() instanceof Integer lane && lane < 0;
          var pool =
              new MultiplexConnectionPool(destination, Driver.MOST_OPEN, fresh ? 1 : Lanes.WIDTH);
          if (fresh) {
            pool.setMaxUsage(1);
          }
          return pool;
        });
    return JettyClients.start(transport, connector);
  }

  /** HTTP/2 has no Host header. The connection is made by now, so this changes only the name. */
  static void nameTheHost(Request request) {
    String header = request.getHeaders().get(HttpHeader.HOST);
    if (header != null) {
      HostPort named = HostPort.unsafe(header);
      request
          .host(named.getHost())
          .port(named.getPort(URIUtil.getDefaultPortForScheme(request.getScheme())))
          .headers(all -> all.remove(HttpHeader.HOST));
    }
  }

  /** Whether the target lets further requests use this one's connection. */
  static boolean staysOpen(Request request) {
    return request.getConnection() instanceof Watched connection && !connection.toldToGo;
  }

  /** What became of a request that had begun, and did not time out. */
  static Task.Trouble trouble(
      Request request, @Nullable Throwable failure, boolean written, boolean replied) {
    String reset = failure instanceof IOException ? String.valueOf(failure.getMessage()) : "";
    boolean refused =
        failure instanceof RetryableStreamException
            || failure instanceof RetryableRequestException
            || (failure instanceof IllegalStateException && !written)
            || reset.equals(name(ErrorCode.REFUSED_STREAM_ERROR));
    if (refused) {
      return replied ? Task.Trouble.ABORTED : Task.Trouble.REFUSED;
    }
    if (reset.startsWith("reset_code_")
        || Stream.of(ErrorCode.values()).map(Http2::name).anyMatch(reset::equals)) {
      return Task.Trouble.ABORTED;
    }
    if (!(request.getConnection() instanceof Watched connection) || !(written || replied)) {
      return Task.Trouble.RESET;
    }
    if (connection.namedItsLast) {
      return Task.Trouble.ABORTED;
    }
    return ResetAwareConnector.wasReset(((HTTP2Session) connection.getSession()).getEndPoint())
        ? Task.Trouble.RESET
        : Task.Trouble.CUT;
  }

  /** Jetty gives the code of an RST_STREAM frame only as the message of its exception. */
  private static String name(ErrorCode error) {
    return ErrorCode.toString(error.code, "");
  }

  private static final class Watched extends HttpConnectionOverHTTP2
      implements HTTP2Session.FrameListener {
    volatile boolean toldToGo;

    /** Once a GOAWAY names the last stream, each that it does not refuse has been taken. */
    volatile boolean namedItsLast;

    Watched(Destination destination, Session session, HTTP2Connection connection) {
      super(destination, session, connection);
    }

    /**
     * Jetty's pool counts a GOAWAY as one stream's end, and so would close the connection under the
     * last stream. The session closes by itself once that has ended.
     */
    @Override
    public void close() {
      if (!toldToGo || !getHttpChannels().hasNext()) {
        super.close();
      }
    }

    @Override
    public void onIncomingFrame(Session session, Frame frame) {
      if (frame instanceof GoAwayFrame goAway) {
        toldToGo = true;
        namedItsLast = goAway.getLastStreamId() != Integer.MAX_VALUE;
      }
    }
  }
}
