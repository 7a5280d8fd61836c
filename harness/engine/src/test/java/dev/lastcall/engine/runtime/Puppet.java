package dev.lastcall.engine.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** A target that does what each request says. It uses nothing but the JDK. */
public final class Puppet {
  private Puppet() {}

  public static void main(String[] args) throws IOException {
    Path lives = Path.of(System.getenv("WORK"), "lives");
    Files.writeString(lives, (Files.exists(lives) ? Files.readString(lives) : "") + "life\n");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.print("drained")));
    System.out.println("args " + List.of(args));
    for (String port : new HashSet<>(List.of(System.getenv("PORT"), System.getenv("READY")))) {
      HttpServer server =
          HttpServer.create(
              new InetSocketAddress(System.getenv("HOST"), Integer.parseInt(port)), 0);
      server.createContext(
          "/",
          exchange -> {
            byte[] reply =
                obey(exchange.getRequestURI().getPath(), exchange.getRequestURI().getQuery())
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
            exchange.close();
          });
      server.setExecutor(Executors.newCachedThreadPool());
      server.start();
    }
  }

  private static String obey(String order, String detail) throws IOException {
    return switch (order) {
      case "/file" -> Files.readString(Path.of(detail));
      case "/env" -> System.getenv(detail);
      case "/pid" -> Long.toString(ProcessHandle.current().pid());
      case "/release" -> Integer.toString(Runtime.version().feature());
      case "/call" -> new String(URI.create(detail).toURL().openStream().readAllBytes(), UTF_8);
      case "/connect" -> connect(URI.create(detail));
      case "/ping" -> ping(URI.create(detail));
      case "/spawn" -> Long.toString(new ProcessBuilder("sleep", "600").start().pid());
      case "/flood" -> flood(Integer.parseInt(detail));
      case "/mute" -> {
        System.out.close();
        System.err.close();
        yield "muted";
      }
      case "/hog" -> Stream.generate(() -> new byte[1 << 20]).limit(400).toList().size() + " MB";
      default -> "here";
    };
  }

  private static String connect(URI server) {
    try (Socket socket = new Socket()) {
      // Between networks, the engine drops packets without a word.
      socket.connect(new InetSocketAddress(server.getHost(), server.getPort()), 1500);
      return "connected true";
    } catch (IOException e) {
      return "connected false";
    }
  }

  private static String ping(URI redis) throws IOException {
    try (Socket socket = new Socket(redis.getHost(), redis.getPort())) {
      socket.getOutputStream().write("PING\r\n".getBytes(UTF_8));
      return new String(socket.getInputStream().readNBytes(5), UTF_8);
    }
  }

  private static String flood(int megabytes) throws IOException {
    byte[] endless = "x".repeat(1 << 20).getBytes(UTF_8);
    for (int i = 0; i < megabytes; i++) {
      System.out.write(endless);
    }
    return "done";
  }
}
