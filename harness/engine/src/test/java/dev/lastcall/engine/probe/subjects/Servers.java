package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import org.apache.catalina.startup.Tomcat;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;

/** Real servers, each of which hands a job to a pool named after it. It runs on two generations. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Servers {
  static final ExecutorService TOMCAT = pool("tomcat-");

  private Servers() {}

  static void jetty(boolean older) throws Exception {
    var pool = pool("jetty-");
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    server.setHandler(older ? jetty11(pool) : Jetty12.handler(pool));
    server.start();
    exercise(server.getURI().getPort());
  }

  static void tomcat(boolean older, String folder) throws Exception {
    Tomcat tomcat = tomcatAt(older, folder);
    tomcat.start();
    exercise(tomcat.getConnector().getLocalPort());
  }

  static Tomcat tomcatAt(boolean older, String folder) {
    Tomcat tomcat = new Tomcat();
    tomcat.setSilent(true);
    tomcat.setBaseDir(folder);
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    String servlet = Servers.class.getName() + (older ? "$Javax" : "$Jakarta");
    Tomcat.addServlet(tomcat.addContext("", null), "jobs", servlet).addMapping("/");
    return tomcat;
  }

  /** Calls a servlet as a container would that the probe does not know. */
  static void bareServlet(boolean older) throws Exception {
    String api = older ? "javax.servlet." : "jakarta.servlet.";
    Class<?> servlet = Class.forName(Servers.class.getName() + (older ? "$Javax" : "$Jakarta"));
    var answers = Map.of("getMethod", "POST", "getHeader", "3");
    servlet
        .getMethod(
            "service",
            Class.forName(api + "ServletRequest"),
            Class.forName(api + "ServletResponse"))
        .invoke(
            servlet.getConstructor().newInstance(),
            answering(api + "http.HttpServletRequest", answers),
            answering(api + "http.HttpServletResponse", answers));
    TOMCAT.submit(NOTHING).get();
    finish(TOMCAT);
  }

  /** Acts on a body that comes in a later read than its head, after another request has passed. */
  @SuppressWarnings("deprecation") // Netty 4.1 has no other way to make a group.
  static void netty() throws Exception {
    var pool = pool("netty-");
    CountDownLatch head = new CountDownLatch(1);
    var initializer =
        new ChannelInitializer<Channel>() {
          @Override
          protected void initChannel(Channel channel) {
            channel.pipeline().addLast(new HttpServerCodec(), new NettyHandler(pool, head));
          }
        };
    Channel server =
        new ServerBootstrap()
            .group(new NioEventLoopGroup(1))
            .channel(NioServerSocketChannel.class)
            .childHandler(initializer)
            .bind(InetAddress.getLoopbackAddress(), 0)
            .sync()
            .channel();
    int port = ((InetSocketAddress) server.localAddress()).getPort();
    try (Socket slow = new Socket(InetAddress.getLoopbackAddress(), port)) {
      slow.getOutputStream().write(TaskRequests.head(3).getBytes(UTF_8));
      head.await();
      exercise(port);
      slow.getOutputStream().write("{}".getBytes(UTF_8));
      TaskRequests.expectAccepted(slow);
    }
    finish(pool);
  }

  private static void exercise(int port) throws Exception {
    for (Object task : Arrays.asList(1, null, 2)) {
      TaskRequests.send(port, task);
    }
  }

  private static Object answering(String type, Map<String, String> answers) throws Exception {
    return Proxy.newProxyInstance(
        Servers.class.getClassLoader(),
        new Class<?>[] {Class.forName(type)},
        (self, method, args) -> answers.get(method.getName()));
  }

  /** Jetty 11's Handler cannot be compiled against beside Jetty 12's. */
  private static Handler jetty11(ExecutorService pool) {
    return (Handler)
        Proxy.newProxyInstance(
            Servers.class.getClassLoader(),
            new Class<?>[] {Handler.class},
            (self, method, args) -> {
              if (method.getName().equals("handle")) {
                pool.execute(NOTHING);
                args[1].getClass().getMethod("setHandled", boolean.class).invoke(args[1], true);
                args[3].getClass().getMethod("setStatus", int.class).invoke(args[3], 202);
              }
              return Map.<Class<?>, Object>of(boolean.class, false, int.class, 0)
                  .get(method.getReturnType());
            });
  }

  static final class Jetty12 {
    static Handler handler(ExecutorService pool) {
      return new Handler.Abstract() {
        @Override
        public boolean handle(Request request, Response response, Callback callback) {
          pool.execute(NOTHING);
          response.setStatus(202);
          callback.succeeded();
          return true;
        }
      };
    }
  }

  public static final class Jakarta extends jakarta.servlet.http.HttpServlet {
    @Override
    protected void doPost(
        jakarta.servlet.http.HttpServletRequest request,
        jakarta.servlet.http.HttpServletResponse response) {
      TOMCAT.execute(NOTHING);
      response.setStatus(202);
    }
  }

  public static final class Javax extends javax.servlet.http.HttpServlet {
    @Override
    protected void doPost(
        javax.servlet.http.HttpServletRequest request,
        javax.servlet.http.HttpServletResponse response) {
      TOMCAT.execute(NOTHING);
      response.setStatus(202);
    }
  }

  private static final class NettyHandler extends ChannelInboundHandlerAdapter {
    private final ExecutorService pool;
    private final CountDownLatch head;

    NettyHandler(ExecutorService pool, CountDownLatch head) {
      this.pool = pool;
      this.head = head;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      if (message instanceof HttpRequest) {
        head.countDown();
      } else if (message instanceof LastHttpContent) {
        pool.execute(NOTHING);
        context.writeAndFlush(
            new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.ACCEPTED));
      }
    }
  }
}
