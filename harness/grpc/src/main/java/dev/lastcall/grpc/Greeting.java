package dev.lastcall.grpc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lastcall.engine.runtime.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * What a port says to the opening of an HTTP/2 connection. A gRPC channel tells neither why it
 * could not connect nor how many calls a connection may carry.
 *
 * @param mostCalls the server's limit on the open calls of one connection
 */
record Greeting(Speaks speaks, int mostCalls) {
  private static final int TIMEOUT_MILLIS = 2_000;
  private static final byte[] PREFACE =
      "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0".getBytes(US_ASCII);
  private static final int FRAME_HEADER = 9;
  private static final int SETTINGS = 4;
  private static final int SETTING = 6;
  private static final int MAX_CONCURRENT_STREAMS = 3;

  enum Speaks {
    /** HTTP/2, with or without TLS as was expected. */
    HTTP2,
    HTTP1,
    /** TLS, where none was expected. */
    TLS,
    /** HTTP/2 without the TLS that was expected. */
    PLAINTEXT,
    NOTHING
  }

  /** Greets as the scenario says, and if that fails, the other way. */
  static Greeting from(Endpoint to, boolean tls) {
    Greeting expected = attempt(to, tls);
    if (expected.speaks != Speaks.NOTHING) {
      return expected;
    }
    Greeting other = attempt(to, !tls);
    if (other.speaks == Speaks.NOTHING) {
      return other;
    }
    // It may have begun to listen between the two.
    Greeting again = attempt(to, tls);
    if (again.speaks != Speaks.NOTHING) {
      return again;
    }
    return other.speaks == Speaks.HTTP1 ? other : of(tls ? Speaks.PLAINTEXT : Speaks.TLS);
  }

  /**
   * What is wrong if the port answers, but not as expected. The key is the one that turns TLS on.
   */
  Optional<String> mismatch(String tlsKey) {
    return switch (speaks) {
      case HTTP2, NOTHING -> Optional.empty();
      case HTTP1 ->
          Optional.of(
              "The port speaks HTTP/1, not gRPC. If the target serves gRPC on another port, pass it"
                  + " ${port} for that one, or set target.port.");
      case TLS -> Optional.of("The port speaks TLS. Set " + tlsKey + ": true.");
      case PLAINTEXT -> Optional.of("The port speaks gRPC without TLS. Remove " + tlsKey + ".");
    };
  }

  private static Greeting of(Speaks speaks) {
    return new Greeting(speaks, Integer.MAX_VALUE);
  }

  private static Greeting attempt(Endpoint to, boolean tls) {
    try (Socket plain = new Socket(Proxy.NO_PROXY)) {
      plain.connect(new InetSocketAddress(to.host(), to.port()), TIMEOUT_MILLIS);
      plain.setSoTimeout(TIMEOUT_MILLIS);
      try (Socket socket = tls ? secured(plain, to) : plain) {
        if (socket instanceof SSLSocket secure && !"h2".equals(secure.getApplicationProtocol())) {
          return of(Speaks.HTTP1);
        }
        socket.getOutputStream().write(PREFACE);
        return read(socket.getInputStream());
      }
    } catch (IOException noAnswer) {
      return of(Speaks.NOTHING);
    }
  }

  private static Greeting read(InputStream in) throws IOException {
    byte[] head = in.readNBytes(FRAME_HEADER);
    if (new String(head, US_ASCII).startsWith("HTTP/1")) {
      return of(Speaks.HTTP1);
    }
    if (head.length < FRAME_HEADER || head[0] != 0 || head[3] != SETTINGS) {
      return of(Speaks.NOTHING);
    }
    ByteBuffer settings = ByteBuffer.wrap(in.readNBytes(ByteBuffer.wrap(head).getInt() >>> 8));
    int mostCalls = Integer.MAX_VALUE;
    while (settings.remaining() >= SETTING) {
      int setting = settings.getShort();
      int value = settings.getInt();
      mostCalls = setting == MAX_CONCURRENT_STREAMS && value > 0 ? value : mostCalls;
    }
    return new Greeting(Speaks.HTTP2, mostCalls);
  }

  private static Socket secured(Socket plain, Endpoint to) throws IOException {
    SSLContext context;
    try {
      context = SSLContext.getInstance("TLS");
      context.init(null, Channels.TRUSTING.getTrustManagers(), null);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has TLS", e);
    }
    var secure =
        (SSLSocket) context.getSocketFactory().createSocket(plain, to.host(), to.port(), true);
    SSLParameters parameters = secure.getSSLParameters();
    parameters.setApplicationProtocols(new String[] {"h2", "http/1.1"});
    secure.setSSLParameters(parameters);
    secure.startHandshake();
    return secure;
  }
}
