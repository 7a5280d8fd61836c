package dev.lastcall.mysql;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;

/**
 * The queries for {@link DatabaseProduct#sessionAges}. A session is the target's unless it comes
 * from where the harness's does, or from the server's own container, as a health check does.
 */
final class SessionAges {
  /** The age of a session that has shown no statement. Closing a session is none. */
  private static final String NEVER = "1e6";

  private static final String NOT_THE_TARGET =
      "('localhost', '127.0.0.1', '::1', substring_index(user(), '@', -1))";

  private static final String FROM_PROCESS_LIST =
      " from information_schema.processlist where host like '%:%' and left(host,"
          + " length(host) - length(substring_index(host, ':', -1)) - 1) not in "
          + NOT_THE_TARGET;

  /** For a moment, a session that has quit looks like one that has just ended a statement. */
  private static final String MARIADB =
      "select age, age, @@have_ssl = 'YES' from (select if(time_ms >= 5 or (time_ms > 0 and command"
          + " in ('Query', 'Execute')), time_ms / 1e3, "
          + NEVER
          + ") age"
          + FROM_PROCESS_LIST
          + ") ages";

  private static final String MYSQL =
      """
      select age, age, tls from (
        select other.connection_type = 'SSL/TLS' tls, coalesce(own.timer_end / 1e12
          - if(last.end_event_id is null, last.timer_start, last.timer_end) / 1e12, %s) age
        from performance_schema.threads me
        join performance_schema.events_statements_current own on own.thread_id = me.thread_id
        join performance_schema.threads other
        left join performance_schema.events_statements_current last on last.thread_id = other.thread_id
          and last.nesting_event_level = 0 and last.event_name <> 'statement/com/Quit'
        where me.processlist_id = connection_id() and other.connection_type in ('TCP/IP', 'SSL/TLS')
          and other.processlist_host not in %s) ages
      """
          .formatted(NEVER, NOT_THE_TARGET);

  private static final String MYSQL_IS_TIMED =
      """
      select 1 from performance_schema.threads
      join performance_schema.events_statements_current using (thread_id)
      where processlist_id = connection_id() and timer_end is not null
      """;

  /** Any user sees its own sessions' ages, as the difference of two times in whole seconds. */
  private static final String WHOLE_SECONDS =
      "select greatest(time - 1, 0), time + 1, true" + FROM_PROCESS_LIST;

  static String query(Connection watch) throws SQLException {
    if (MysqlProduct.isMariadb(watch)) {
      return MARIADB;
    }
    try (Statement statement = watch.createStatement()) {
      return statement.executeQuery(MYSQL_IS_TIMED).next() ? MYSQL : WHOLE_SECONDS;
    } catch (SQLSyntaxErrorException e) {
      // The user may not read the performance schema.
      return WHOLE_SECONDS;
    }
  }
}
