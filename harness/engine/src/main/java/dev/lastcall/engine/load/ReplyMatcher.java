package dev.lastcall.engine.load;

import dev.lastcall.history.Task;
import org.jspecify.annotations.Nullable;

/**
 * Takes one reply piece by piece, and tells whether it is whole. It keeps only as much as its texts
 * are long. White space at the end does not count, and nor does a carriage return anywhere. For one
 * thread at a time.
 */
public final class ReplyMatcher {
  private final String endsWith;
  private final String contains;
  private final int kept;

  /** The end of the reply, up to its last character that is not white space. */
  private String end = "";

  /** The white space after that. */
  private String space = "";

  /** The reply's last characters, in which the text that it must hold may have begun. */
  private String recent = "";

  private boolean contained;

  /**
   * An empty text asks for nothing.
   *
   * @param kept how much of the reply's {@link #end} to keep at least
   */
  ReplyMatcher(String endsWith, String contains, int kept) {
    this.endsWith = endsWith.replace("\r", "").stripTrailing();
    this.contains = contains.replace("\r", "");
    this.kept = Math.max(kept, Math.max(this.endsWith.length(), this.contains.length()));
    contained = this.contains.isEmpty();
  }

  /** Takes the next piece, which may begin or end anywhere. */
  public void add(CharSequence piece) {
    String fresh = piece.toString().replace("\r", "");
    if (!contained) {
      String searched = recent + fresh;
      contained = searched.contains(contains);
      recent = last(searched);
    }
    String text = end + space + fresh;
    String stripped = text.stripTrailing();
    end = last(stripped);
    space = last(text.substring(stripped.length()));
  }

  /** Whether the reply is whole, if it ends here. */
  public boolean matches() {
    return contained && end.endsWith(endsWith);
  }

  /** The trouble of an accepted task whose reply has ended in good order. */
  public Task.@Nullable Trouble trouble() {
    return matches() ? null : Task.Trouble.ENDED_EARLY;
  }

  /** How the reply has ended so far: the reply's text for a trial task that ended early. */
  public String end() {
    return end;
  }

  private String last(String text) {
    return text.substring(Math.max(0, text.length() - kept));
  }
}
