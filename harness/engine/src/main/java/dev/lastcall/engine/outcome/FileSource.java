package dev.lastcall.engine.outcome;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.history.Sight;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Outcomes from a file that the target writes. It is read whole, since it may be rewritten. */
record FileSource(TargetProcess target, String path) implements Source {
  private static final int LINE_LIMIT = 4096;
  private static final Pattern ROW =
      Pattern.compile("[\\s\"\\uFEFF]*+([^\\s,;\"]++)[\\s,;\"]*+([^\\s,;\"]++)?");

  @Override
  public Sight sight() {
    return new Sight(Sight.Kind.FILE, true, true, false, 0, null);
  }

  @Override
  public boolean read(Reading reading, Consumer<Match> sink) {
    try {
      Optional<InputStream> file = target.read(path, 0);
      if (file.isPresent()) {
        try (Reader text = new InputStreamReader(file.get(), UTF_8)) {
          lines(text, row -> sink.accept(Match.of(row)));
        }
      }
      return true;
    } catch (IOException e) {
      throw new SetupException("outcomes.file: cannot read " + path + ": " + e.getMessage(), e);
    }
  }

  /** A line counts once it has ended: the start of one id may be the whole of another. */
  static void lines(Reader text, Consumer<Outcomes.Row> sink) throws IOException {
    StringBuilder line = new StringBuilder();
    Matcher row = ROW.matcher(line);
    char[] chunk = new char[16 * 1024];
    for (int size = text.read(chunk); size >= 0; size = text.read(chunk)) {
      for (int i = 0; i < size; i++) {
        if (chunk[i] == '\n' || chunk[i] == '\r') {
          if (row.reset().lookingAt()) {
            sink.accept(new Outcomes.Row(row.group(1), row.group(2)));
          }
          line.setLength(0);
        } else if (line.length() < LINE_LIMIT) {
          line.append(chunk[i]);
        }
      }
    }
  }

  @Override
  public String advice() {
    return "outcomes.file must be a file to which the target writes each task's id at the start of"
        + " a line, ended by a line break and flushed.";
  }
}
