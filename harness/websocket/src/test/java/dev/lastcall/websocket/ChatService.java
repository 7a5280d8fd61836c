package dev.lastcall.websocket;

import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;

/** Jetty's WebSocket server. Each message is an order, such as "close 1011" or "say hello". */
public final class ChatService {
  final Set<String> heard = ConcurrentHashMap.newKeySet();
  final Server server = new Server();
  private final ServerConnector connector;

  ChatService(int port, SSLContext tls) throws Exception {
    var ssl = new SslContextFactory.Server();
    ssl.setSslContext(tls);
    connector = new ServerConnector(server, 1, 1, tls == null ? null : ssl);
    connector.setHost("127.0.0.1");
    connector.setPort(port);
    server.addConnector(connector);
    server.setHandler(
        WebSocketUpgradeHandler.from(
            server,
            sockets -> {
              sockets.addMapping(
                  "/chat",
                  (request, response, done) -> {
                    heard.add("query " + request.getHttpURI().getQuery());
                    request.getSubProtocols().forEach(response::setAcceptedSubProtocol);
                    return new Chat();
                  });
              sockets.addMapping(
                  "/full",
                  (request, response, done) -> {
                    response.setStatus(503);
                    done.succeeded();
                    return null;
                  });
            }));
    server.setStopTimeout(5000);
    server.start();
  }

  /** At the signal it "closes" each socket with 1001, as Jetty does, or just "exits". */
  public static void main(String[] args) throws Exception {
    Server server = new ChatService(Integer.parseInt(args[0]), null).server;
    if (args[1].equals("closes")) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> LifeCycle.stop(server)));
    }
  }

  int port() {
    return connector.getLocalPort();
  }

  public final class Chat extends Session.Listener.AbstractAutoDemanding {
    @Override
    public void onWebSocketText(String orders) {
      for (String order : orders.split(";", -1)) {
        String[] words = order.split(" ", 2);
        switch (words[0]) {
          case "say" -> getSession().sendText(words[1], Callback.NOOP);
          case "begin" -> getSession().sendPartialText(words[1], false, Callback.NOOP);
          case "end" -> getSession().sendPartialText(words[1], true, Callback.NOOP);
          case "close" -> getSession().close(Integer.parseInt(words[1]), "as told", Callback.NOOP);
          case "ping" -> getSession().sendPing(ByteBuffer.wrap(new byte[] {1}), Callback.NOOP);
          case "drop" -> connector.getConnectedEndPoints().forEach(EndPoint::shutdownOutput);
          default -> heard.add(order);
        }
      }
    }

    @Override
    public void onWebSocketPong(ByteBuffer payload) {
      getSession().sendText("pong " + payload.get(), Callback.NOOP);
    }

    @Override
    public void onWebSocketClose(int code, String reason, Callback done) {
      heard.add("closed " + code);
      done.succeed();
    }
  }
}
