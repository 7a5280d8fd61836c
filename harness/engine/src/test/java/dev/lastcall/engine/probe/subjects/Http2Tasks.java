package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.check;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.halt;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import java.util.concurrent.ExecutorService;
import java.util.logging.LogManager;
import org.apache.catalina.startup.Tomcat;
import org.apache.coyote.http2.Http2Protocol;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Servers that speak HTTP/2, each of which hands a job to a pool named after it. */
public final class Http2Tasks {
  private static final HttpClient CLIENT =
      Vertx.vertx()
          .createHttpClient(
              new HttpClientOptions()
                  .setProtocolVersion(HttpVersion.HTTP_2)
                  .setHttp2ClearTextUpgrade(false));

  private Http2Tasks() {}

  /** Takes a folder to write to. */
  public static void main(String[] args) {
    try {
      LogManager.getLogManager().reset();
      Tomcat tomcat = Servers.tomcatAt(false, args[0]);
      tomcat.getConnector().addUpgradeProtocol(new Http2Protocol());
      tomcat.start();
      exercise(tomcat.getConnector().getLocalPort(), 10, Servers.TOMCAT);
      jetty();
      vertx();
      halt();
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void jetty() throws Exception {
    var pool = pool("jetty-");
    Server server = new Server();
    var connector =
        new ServerConnector(
            server, new HttpConnectionFactory(), new HTTP2CServerConnectionFactory());
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    server.setHandler(Servers.Jetty12.handler(pool));
    server.start();
    exercise(connector.getLocalPort(), 20, pool);
  }

  /** Acts on the body, which comes in a frame of its own. */
  private static void vertx() throws Exception {
    var pool = pool("vertx-");
    var listening =
        Vertx.vertx()
            .createHttpServer()
            .requestHandler(
                request ->
                    request.bodyHandler(
                        body -> {
                          pool.execute(NOTHING);
                          request.response().setStatusCode(202).end();
                        }))
            .listen(0, "127.0.0.1");
    exercise(listening.await().actualPort(), 30, pool);
  }

  private static void exercise(int port, int first, ExecutorService pool) throws Exception {
    for (String task : new String[] {"" + first, "none", "" + (first + 1)}) {
      var reply =
          CLIENT
              .request(HttpMethod.POST, port, "127.0.0.1", "/")
              .compose(request -> request.putHeader(Consumers.HEADER, task).send("{}"))
              .await();
      check(reply.statusCode() == 202 && reply.version() == HttpVersion.HTTP_2);
    }
    finish(pool);
  }
}
