package dev.lastcall.engine.dependency.sql;

import java.util.List;

/**
 * Statements that run or are skipped together: one of Liquibase's changesets, or a whole plain
 * script.
 *
 * @param mayFail whether a statement that fails only ends this changeset
 */
record ChangeSet(
    List<Piece> pieces, List<Precondition> preconditions, boolean inTransaction, boolean mayFail) {

  /** A query that must give the expected value, and what happens if it does not or cannot run. */
  record Precondition(Piece query, String expected, Otherwise onFail, Otherwise onError) {}

  enum Otherwise {
    HALT,
    SKIP,
    RUN
  }

  static ChangeSet plain(List<Piece> pieces) {
    return new ChangeSet(pieces, List.of(), false, false);
  }
}
