package dev.lastcall.engine.log;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks from a log the few lines that say why a target did not start. */
final class RootCause {
  private static final String SPRING_REPORT = "APPLICATION FAILED TO START";
  private static final Pattern ERROR_LINE =
      Pattern.compile("\\b(ERROR|FATAL|SEVERE|CRITICAL|level=(error|fatal))\\b");
  private static final Pattern END_OF_TRACE = Pattern.compile("\\s.*|[}\\]]|Node\\.js v.*");
  private static final int MOST_LINES = 8;
  private static final int WIDEST = 300;

  /** Patterns are tried on no more of a line than this. */
  private static final int LONGEST_READ = 2_000;

  private final List<String> lines;

  private RootCause(List<String> lines) {
    this.lines = lines;
  }

  /** A paragraph for an error message. */
  static String in(List<LogLine> log, Secrets secrets) {
    List<String> lines =
        log.stream()
            // Taking out escapes and colours may put a secret together, so it is redacted again.
            .map(line -> secrets.redact(PlainText.readable(line.redacted(secrets))))
            .flatMap(String::lines)
            .filter(line -> !line.isBlank() && !line.startsWith("Picked up "))
            // Dropwizard marks each line of a stack trace.
            .map(line -> cut(line.replaceFirst("^! ", "").stripTrailing(), LONGEST_READ))
            .toList();
    return lines.isEmpty() ? "The target logged nothing." : new RootCause(lines).describe();
  }

  private String describe() {
    int report = lines.lastIndexOf(SPRING_REPORT);
    List<String> description = report < 0 ? List.of() : springReport(report);
    if (!description.isEmpty()) {
      return quote("Spring Boot says:", description);
    }
    LastTrace trace = new LastTrace(lines);
    if (!trace.summary().isEmpty()) {
      return lastError(trace.summary(), trace.end());
    }
    int error = last(0, ERROR_LINE.asPredicate());
    if (error < 0) {
      int from = Math.max(0, lines.size() - MOST_LINES);
      return quote("The end of the target's log:", lines.subList(from, lines.size()));
    }
    Stream<String> indented =
        lines.stream().skip(error + 1).takeWhile(line -> Character.isWhitespace(line.charAt(0)));
    return lastError(Stream.concat(Stream.of(lines.get(error)), indented).toList(), error + 1);
  }

  /** The description, and the first line of the advice that follows it. */
  private List<String> springReport(int from) {
    List<String> rest = lines.subList(from, lines.size());
    int start = rest.indexOf("Description:") + 1;
    int action = rest.indexOf("Action:");
    Stream<String> description =
        rest.subList(start, action < start ? rest.size() : action).stream().limit(MOST_LINES - 1);
    Stream<String> advice =
        action < start ? Stream.empty() : rest.stream().skip(action + 1).limit(1);
    return Stream.concat(description, advice).toList();
  }

  /** The target may have got over that error, so what it said afterwards is shown too. */
  private String lastError(List<String> error, int end) {
    List<String> later =
        IntStream.of(
                last(end, ERROR_LINE.asPredicate()),
                last(end, END_OF_TRACE.asMatchPredicate().negate()))
            .filter(at -> at >= 0)
            .distinct()
            .mapToObj(lines::get)
            .toList();
    return quote("The last error in the target's log:", error)
        + (later.isEmpty() ? "" : "\n" + quote("Later it logged:", later));
  }

  private int last(int from, Predicate<String> wanted) {
    return IntStream.range(from, lines.size())
        .filter(at -> wanted.test(lines.get(at)))
        .max()
        .orElse(-1);
  }

  private static String quote(String heading, List<String> lines) {
    return lines.stream()
        .limit(MOST_LINES)
        .map(line -> "  | " + cut(line, WIDEST).replace("\t", "  ").replaceAll("\\p{Cc}", "?"))
        .collect(Collectors.joining("\n", heading + "\n", ""));
  }

  private static String cut(String line, int length) {
    return line.length() <= length ? line : line.substring(0, length) + " [...]";
  }
}
