package dev.lastcall.thumbnails;

import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** Where the state of each task outlives the process. Every write is safe to repeat. */
public interface TaskStore extends AutoCloseable {
  /** How a task ended. */
  enum Outcome {
    DONE,
    ERROR
  }

  /** A pending row that nobody else can see yet. Closing it without a commit removes it. */
  interface Draft extends AutoCloseable {
    /** Keeps the row. If this throws, the row may or may not have been kept. */
    void commit() throws SQLException;

    @Override
    void close();
  }

  /** Writes the task as pending, without committing. If this throws, nothing was kept. */
  Draft draft(Task task) throws SQLException;

  /** Records the outcome, and charges for a task the first time that it is done. */
  void finish(Task task, Outcome outcome) throws SQLException;

  /** Records the tasks as pending in one round trip. A task that has a row keeps it. */
  void handBack(Collection<Task> tasks) throws SQLException;

  /** Up to {@code limit} tasks that other processes left pending, apart from these ids. */
  List<Task> leftOver(Kind kind, Collection<String> except, int limit) throws SQLException;

  boolean isClosed();

  @Override
  void close();
}
