package dev.lastcall.mysql;

import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A target that accepts a task at once, and writes its row 1.5 s later. */
final class LateWriter {

  public static void main(String[] args) throws Exception {
    Connection database = DriverManager.getConnection(System.getenv("DB_URL"));
    ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    var address =
        new InetSocketAddress(System.getenv("HOST"), Integer.parseInt(System.getenv("PORT")));
    HttpServer http = HttpServer.create(address, 100);
    http.createContext(
        "/tasks/",
        exchange -> {
          String id = exchange.getRequestURI().getPath().substring("/tasks/".length());
          var unused = writer.schedule(() -> insert(database, id), 1500, TimeUnit.MILLISECONDS);
          exchange.sendResponseHeaders(202, -1);
          exchange.close();
        });
    if (args[0].equals("drains")) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> drain(http, writer)));
    }
    http.start();
  }

  private static int insert(Connection database, String id) throws SQLException {
    try (PreparedStatement insert =
        database.prepareStatement("insert into tasks values (?, true)")) {
      insert.setBytes(1, HexFormat.of().parseHex(id.replace("-", "")));
      return insert.executeUpdate();
    }
  }

  private static void drain(HttpServer http, ScheduledExecutorService writer) {
    http.stop(0);
    writer.shutdown();
    try {
      writer.awaitTermination(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
