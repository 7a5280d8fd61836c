package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Submit.Protocol;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Finds out what the target's port speaks, once a request to it has failed. It needs no module. */
public record PortSurvey(Endpoint to) {
  private static final String USE_GRPC =
      "use submit: {grpc: {method: ...}} for its calls, and ready: grpc.";

  /** What to change for a port that answers as gRPC does. */
  public static final String GRPC = "That is how a gRPC port answers plain HTTP: " + USE_GRPC;

  private static final int PATIENCE_MILLIS = 1500;
  private static final String PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0";
  private static final char SETTINGS = 4;

  private enum Heard {
    NOTHING,
    /** The status 400, with which many a TLS port answers plain HTTP. */
    COMPLAINT,
    REPLY
  }

  static boolean isGrpc(HttpFields reply) {
    String type = reply.get(HttpHeader.CONTENT_TYPE);
    return reply.contains("grpc-status") || (type != null && type.startsWith("application/grpc"));
  }

  /** What the port speaks and what to change, if it speaks another protocol and not this one. */
  public Optional<String> mismatch(Protocol used) {
    Heard heard = ask(used);
    if (heard == Heard.REPLY) {
      return Optional.empty();
    }
    return Stream.of(Protocol.HTTP, Protocol.H2C, Protocol.HTTPS, Protocol.H2)
        .filter(other -> other != used)
        .filter(other -> heard == Heard.NOTHING || (other.isTls() && !used.isTls()))
        .filter(other -> ask(other) == Heard.REPLY)
        .findFirst()
        // The target may only just have opened its port.
        .filter(other -> ask(used) != Heard.REPLY)
        .map(other -> "Its port speaks " + advice(other));
  }

  private static String advice(Protocol spoken) {
    String grpc = " If it is a gRPC port, " + USE_GRPC + " Otherwise set submit.protocol: ";
    return switch (spoken) {
      case HTTP -> "HTTP/1.1 with no TLS. Remove submit.protocol, or a WebSocket's tls.";
      case HTTPS -> "HTTP/1.1 over TLS. Set submit.protocol: https, or tls: true for a WebSocket.";
      case H2C -> "only HTTP/2, with no TLS." + grpc + "h2c.";
      case H2 -> "only HTTP/2, over TLS." + grpc + "h2.";
    };
  }

  private Heard ask(Protocol protocol) {
    try (Socket plain = new Socket(Proxy.NO_PROXY)) {
      plain.connect(new InetSocketAddress(to.host(), to.port()), PATIENCE_MILLIS);
      plain.setSoTimeout(PATIENCE_MILLIS);
      Socket socket = protocol.isTls() ? secure(plain, protocol) : plain;
      String opening =
          protocol.isHttp2()
              ? PREFACE
              : "OPTIONS / HTTP/1.1\r\nHost: "
                  + TargetClient.host(to, protocol)
                  + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(opening.getBytes(ISO_8859_1));
      String start =
          new String(socket.getInputStream().readNBytes(protocol.isHttp2() ? 9 : 12), ISO_8859_1);
      if (protocol.isHttp2()) {
        return start.length() == 9 && start.charAt(0) == 0 && start.charAt(3) == SETTINGS
            ? Heard.REPLY
            : Heard.NOTHING;
      }
      if (!start.startsWith("HTTP/1.")) {
        return Heard.NOTHING;
      }
      return start.endsWith("400") && !protocol.isTls() ? Heard.COMPLAINT : Heard.REPLY;
    } catch (IOException | GeneralSecurityException e) {
      return Heard.NOTHING;
    }
  }

  private Socket secure(Socket plain, Protocol protocol)
      throws IOException, GeneralSecurityException {
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, SslContextFactory.TRUST_ALL_CERTS, null);
    var socket = (SSLSocket) tls.getSocketFactory().createSocket(plain, to.host(), to.port(), true);
    SSLParameters offered = socket.getSSLParameters();
    offered.setApplicationProtocols(new String[] {protocol.isHttp2() ? "h2" : "http/1.1"});
    socket.setSSLParameters(offered);
    return socket;
  }
}
