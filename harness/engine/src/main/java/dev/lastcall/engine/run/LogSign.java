package dev.lastcall.engine.run;

import dev.lastcall.engine.log.PlainText;
import dev.lastcall.engine.log.TargetLog;
import java.util.Locale;

/** A text in what the present life has logged. */
final class LogSign implements ReadySign {
  private final TargetLog.Cursor lines;
  private final String text;
  private boolean seen;
  private boolean seenInOtherCase;

  LogSign(TargetLog log, String text) {
    lines = log.cursor();
    this.text = text;
  }

  @Override
  public boolean shows() {
    if (!seen) {
      for (String line : lines.next()) {
        String plain = PlainText.searchable(line);
        seen |= plain.contains(text);
        seenInOtherCase |= plain.toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT));
      }
    }
    return seen;
  }

  @Override
  public String whyNot() {
    return "No line of its log holds \"%s\" (target.ready.log). %s"
        .formatted(
            text,
            seenInOtherCase
                ? "One does in other upper and lower case."
                : "The text is matched as it is written, in standard output and error.");
  }
}
