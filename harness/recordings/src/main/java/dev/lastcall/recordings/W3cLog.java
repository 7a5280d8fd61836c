package dev.lastcall.recordings;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The W3C extended log of IIS and CloudFront. Each {@code #Fields} line names the columns that
 * follow it. Times are in UTC, and mark a request's end.
 */
final class W3cLog implements LogFormat {
  private static final Pattern CELL = Pattern.compile("\"(?:[^\"]++|\"\")*+\"(?!\\S)|\\S+");
  private static final Pattern DIRECTIVE = Pattern.compile("#[A-Za-z-]+:.*");
  private static final Pattern SECONDS = Pattern.compile("\\d{1,6}\\.\\d+");
  private static final Pattern WHOLE = Pattern.compile("\\d{1,9}");

  private List<String> fields = List.of();
  private String day = "";
  private boolean severalDays;
  private boolean microsoft;
  private boolean unknownUnit;

  @Override
  public @Nullable Line parse(String line) {
    if (DIRECTIVE.matcher(line).matches()) {
      direct(Options.fold(line).split(":\\s*", 2));
      return Aside.DIRECTIVE;
    }
    if (!fields.contains("time")) {
      return null;
    }
    List<String> cells =
        line.indexOf('\t') >= 0
            ? List.of(line.split("\t", -1))
            : CELL.matcher(line).results().map(MatchResult::group).toList();
    if (cells.size() != fields.size()) {
      return null;
    }
    if (severalDays && !fields.contains("date")) {
      throw new BadRecording(
          "it joins the logs of several days, but has no date field. Read one day's log");
    }
    String target = cell(cells, fields.contains("cs-uri-stem") ? "cs-uri-stem" : "cs-uri");
    String query = cell(cells, "cs-uri-query");
    return new Entry(
        (cell(cells, "date") + " " + cell(cells, "time") + "Z").strip(),
        (cell(cells, "cs-method") + " " + target + (query.isEmpty() ? "" : "?" + query)).strip(),
        seconds(cell(cells, "time-taken")));
  }

  @Override
  public String advice() {
    return "A W3C log needs a #Fields line that names date and time, and a value for each field.";
  }

  @Override
  public void explain(Notes notes) {
    if (unknownUnit) {
      notes.add("The unit of time-taken is unknown, so each request counts when it ended.");
    }
  }

  private void direct(String[] directive) {
    List<String> words = List.of(directive[1].split("\\s+", -1));
    switch (directive[0]) {
      case "#fields" -> fields = words;
      case "#software" -> microsoft = words.contains("microsoft");
      case "#date" -> {
        severalDays |= !day.isEmpty() && !day.equals(words.get(0));
        day = words.get(0);
      }
      default -> {}
    }
  }

  private String cell(List<String> cells, String field) {
    int column = fields.indexOf(field);
    String cell = column < 0 ? "" : cells.get(column).replace("\"", "");
    return cell.equals("-") ? "" : cell;
  }

  /** The standard and CloudFront give seconds with a fraction, and IIS whole milliseconds. */
  private double seconds(String taken) {
    if (SECONDS.matcher(taken).matches()) {
      return Double.parseDouble(taken);
    }
    if (WHOLE.matcher(taken).matches() && (microsoft || fields.contains("sc-win32-status"))) {
      return Double.parseDouble(taken) / 1000;
    }
    unknownUnit |= !taken.isEmpty() && !taken.equals("0");
    return 0;
  }
}
