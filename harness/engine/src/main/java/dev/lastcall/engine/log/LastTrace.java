package dev.lastcall.engine.log;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the last stack trace in a log, as Java, Node, Python or Go writes it. */
final class LastTrace {
  private static final Pattern FRAME =
      Pattern.compile("\\s*at \\S.*|\\s*\\.\\.\\. \\d+ .*|\\s+(Suppressed|Caused by): .*");
  private static final Pattern THROWN =
      Pattern.compile(
          "(Exception|Throwable|[Ee]rror)( \\[\\w+])?(:|$)|^[a-z]\\w*\\.[\\w.$]+(: |$)");
  private static final Pattern INNER = Pattern.compile("(?:Caused by|\\s*\\[cause]): (.*)");

  /** Logback can write the innermost first, as it does for Dropwizard. */
  private static final Pattern OUTER = Pattern.compile("(?:Wrapped by|Causing): (.*)");

  private static final Pattern PYTHON_FRAME = Pattern.compile("\\s+File \".*\", line \\d+.*");
  private static final Pattern PYTHON_LINK =
      Pattern.compile("(The above exception was|During handling of the above exception).*");
  private static final Pattern GO_PANIC = Pattern.compile("(panic|fatal error): .*");
  private static final Pattern GO_FRAME = Pattern.compile("\t(?!\\S*/runtime/)\\S+\\.go:\\d+.*");

  /** How far a message may run before its frames, and how much of it is shown. */
  private static final int LONGEST_MESSAGE = 30;

  private static final int SHOWN_OF_MESSAGE = 4;

  private final List<String> lines;
  private List<String> root = List.of();
  private @Nullable String outermost;
  private int end;
  private boolean pythonLinks;

  LastTrace(List<String> lines) {
    this.lines = lines;
    for (int at = 0; at < lines.size(); at = Math.max(at + 1, end)) {
      read(at);
    }
  }

  /** The error and its innermost cause, or nothing if there is no trace. */
  List<String> summary() {
    if (outermost == null) {
      return root;
    }
    List<String> both = new ArrayList<>(root);
    both.set(0, "Caused by: " + root.get(0));
    both.add(0, outermost);
    return both;
  }

  /** The index of the first line after it. */
  int end() {
    return end;
  }

  private void read(int at) {
    String line = lines.get(at);
    Matcher inner = INNER.matcher(line);
    Matcher outer = OUTER.matcher(line);
    if (inner.matches()) {
      if (root.isEmpty() || at - end > LONGEST_MESSAGE) {
        outermost = at == 0 ? null : lines.get(at - 1);
      } else if (outermost == null) {
        outermost = root.get(0);
      }
      int frames = find(FRAME, at, LONGEST_MESSAGE).orElse(at + 1);
      root = message(inner.group(1), at, frames);
      end = frames;
    } else if (outer.matches() && !root.isEmpty()) {
      outermost = outer.group(1);
      end = find(FRAME, at, LONGEST_MESSAGE).orElse(at + 1);
    } else if (FRAME.matcher(line).matches()) {
      frame(at);
    } else if (PYTHON_FRAME.matcher(line).matches()) {
      python(at);
    } else if (PYTHON_LINK.matcher(line).matches()) {
      pythonLinks = !root.isEmpty();
    } else if (GO_PANIC.matcher(line).matches()) {
      Stream<String> place = find(GO_FRAME, at, LONGEST_MESSAGE).stream().mapToObj(lines::get);
      root = Stream.concat(Stream.of(line), place).toList();
      outermost = null;
      end = lines.size();
    }
  }

  /** If other lines stand between this frame and the last, the nearest error among them is new. */
  private void frame(int at) {
    for (int head = at - 1; head >= Math.max(end, at - LONGEST_MESSAGE); head--) {
      if (THROWN.matcher(lines.get(head)).find()) {
        root = message(lines.get(head).strip(), head, at);
        outermost = null;
        break;
      }
    }
    end = root.isEmpty() ? end : at + 1;
  }

  /** Python writes the frames first, and the innermost error before the others. */
  private void python(int at) {
    String place = lines.get(at);
    int error = at;
    for (; error < lines.size() && lines.get(error).startsWith(" "); error++) {
      place = PYTHON_FRAME.matcher(lines.get(error)).matches() ? lines.get(error) : place;
    }
    if (error < lines.size()) {
      outermost = pythonLinks ? lines.get(error) : null;
      root = pythonLinks ? root : List.of(lines.get(error), place);
      pythonLinks = false;
      end = error + 1;
    }
  }

  private List<String> message(String first, int head, int frames) {
    return Stream.concat(Stream.of(first), lines.subList(head + 1, frames).stream())
        .limit(SHOWN_OF_MESSAGE)
        .toList();
  }

  /** The next such line, unless another cause comes first. */
  private OptionalInt find(Pattern wanted, int after, int within) {
    return IntStream.range(after + 1, Math.min(lines.size(), after + within))
        .takeWhile(at -> !INNER.matcher(lines.get(at)).matches())
        .filter(at -> wanted.matcher(lines.get(at)).matches())
        .findFirst();
  }
}
