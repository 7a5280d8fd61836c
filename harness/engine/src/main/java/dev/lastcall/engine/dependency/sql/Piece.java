package dev.lastcall.engine.dependency.sql;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement of a script, and the line on which it starts.
 *
 * @param rows the data that follows a {@code COPY ... FROM stdin}
 */
public record Piece(int line, String sql, @Nullable String rows) {
  /** Where the scripts of dbmate, goose and sql-migrate begin to undo themselves. */
  public static final Pattern DOWN_SECTION =
      Pattern.compile("(?i)--\\s*(migrate:down|\\+goose down|\\+migrate down)\\b");
}
