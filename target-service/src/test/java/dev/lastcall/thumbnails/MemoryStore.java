package dev.lastcall.thumbnails;

import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A store in memory that can be made to fail, and that refuses writes as the real one does. */
final class MemoryStore implements TaskStore {
  final Map<String, String> states = new ConcurrentHashMap<>();
  final List<String> events = new CopyOnWriteArrayList<>();
  final AtomicInteger failures = new AtomicInteger();
  volatile boolean commitFails;
  private volatile boolean closed;

  @Override
  public Draft draft(Task task) throws SQLException {
    use();
    return new Draft() {
      @Override
      public void commit() throws SQLException {
        if (commitFails) {
          throw new SQLException("reset");
        }
        states.putIfAbsent(task.id(), "pending");
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void finish(Task task, TaskStore.Outcome outcome) throws SQLException {
    use();
    states.put(task.id(), outcome.name().toLowerCase(Locale.ROOT));
  }

  @Override
  public void handBack(Collection<Task> tasks) throws SQLException {
    use();
    events.add("hand back " + tasks.stream().map(Task::id).sorted().toList());
    tasks.forEach(task -> states.putIfAbsent(task.id(), "pending"));
  }

  @Override
  public List<Task> claim(Kind kind, Collection<String> except, int limit) throws SQLException {
    use();
    return states.keySet().stream()
        .filter(id -> states.get(id).equals("pending") && !except.contains(id))
        .sorted()
        .limit(limit)
        .map(Rig::task)
        .toList();
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    events.add("close database");
  }

  private void use() throws SQLException {
    if (closed || Thread.currentThread().isInterrupted() || failures.getAndDecrement() > 0) {
      throw new SQLException("no connection");
    }
  }
}
