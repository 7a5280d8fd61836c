package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.check;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.halt;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.Connection;
import java.util.concurrent.Callable;
import java.util.logging.LogManager;

/** Runs the servers, Spring and a connection pool in one JVM, since each start costs seconds. */
public final class Frameworks {
  private Frameworks() {}

  /** Takes whether the class path has the older generation, and a folder to write to. */
  public static void main(String[] args) {
    try {
      LogManager.getLogManager().reset();
      boolean older = Boolean.parseBoolean(args[0]);
      Servers.jetty(older);
      Servers.tomcat(older, args[1]);
      Servers.bareServlet(older);
      Servers.netty();
      TaskRequests requests = new TaskRequests();
      SpringTasks.run(requests);
      if (!older) {
        Database.borrow(requests);
      }
      halt();
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static final class Database {
    /** The pool starts, and then grows, while a task's job waits for it. */
    static void borrow(TaskRequests requests) throws IOException, InterruptedException {
      HikariDataSource source = new HikariDataSource();
      source.setPoolName("hikari");
      source.setJdbcUrl("jdbc:h2:mem:probe");
      source.setMinimumIdle(0);
      source.setLeakDetectionThreshold(60_000);
      var pool = pool("borrower-");
      Callable<Boolean> borrowTwo =
          () -> {
            try (source;
                Connection one = source.getConnection();
                Connection two = source.getConnection()) {
              return one.isValid(1) && two.isValid(1);
            }
          };
      requests.as(20, () -> check(pool.submit(borrowTwo).get()));
      finish(pool);
    }
  }
}
