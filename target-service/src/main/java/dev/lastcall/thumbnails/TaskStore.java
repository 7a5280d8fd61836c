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

  /** Writes the task as pending and claimed, uncommitted. If this throws, nothing was kept. */
  Draft draft(Task task) throws SQLException;

  /** Records the outcome, and charges for a task the first time that it is done. */
  void finish(Task task, Outcome outcome) throws SQLException;

  /** Records the tasks as pending and unclaimed, in one round trip. A row that exists is kept. */
  void handBack(Collection<Task> tasks) throws SQLException;

  /**
   * Claims up to {@code limit} pending tasks that no other living process has, apart from these
   * ids. A later call returns them again, unless their ids are left out.
   */
  List<Task> claim(Kind kind, Collection<String> except, int limit) throws SQLException;

  boolean isClosed();

  /** Gives up this process's claims too. */
  @Override
  void close();
}
