package dev.lastcall.recordings;

import dev.lastcall.recordings.QueryUnit.Kind;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** Works out the unit of a PromQL query, which Grafana uses as the name of an unnamed series. */
final class Query {
  private static final int MAX_TOKENS = 400;
  private static final String KEEPS_UNIT =
      "sum|avg|min|max|abs|ceil|floor|scalar|vector|sort|sort_desc|label_replace|label_join"
          + "|clamp|clamp_min|clamp_max|round|(?:avg|min|max|last)_over_time";
  private static final String KEEPS_LAST_UNIT = "topk|bottomk|quantile|quantile_over_time";
  private static final Pattern SIGN =
      Pattern.compile(
          "(?i)(?<!\\w)(?:i?rate|increase|i?delta|deriv\\w*|histogram_\\w+|\\w+_over_time|"
              + KEEPS_UNIT
              + ")(?:\\(| ?(?:by|without) ?\\()|\\w\\([^)]*(?:\\(|,"
              + " ?['\"]?\\d)|[\\w}]\\[(?:\\d+[smhdw]|\\$)|\\* ?\\d|\\d ?\\*|[)}] ?/ ?[\\d(]|\\w ?/"
              + " ?(?:10+|36?00|60|1e\\d|1024)(?![\\w/]| ?\\p{L})");
  private static final Pattern NO_BEARING =
      Pattern.compile(
          "(?i)\\b(?:by|without|on|ignoring|group_left|group_right) ?\\([^)]*\\)"
              + "|\\bgroup_(?:left|right)\\b|\\boffset -?\\w+");
  private static final Pattern TOKEN =
      Pattern.compile("\\d*\\.?\\d+(?:[eE][+-]?\\d+)?|[\\w:]+|\\[[^]]*]|\\{[^}]*}|[<>=!]=|\\S");

  private final Deque<String> tokens = new ArrayDeque<>();
  private String range = "";
  private boolean broken;

  private Query(String text) {
    String bare =
        NO_BEARING.matcher(text.replaceAll("\"(?:[^\"\\\\]++|\\\\.)*+\"", "0")).replaceAll(" ");
    TOKEN.matcher(bare).results().forEach(token -> tokens.add(token.group()));
  }

  /** Whether the name computes something, in PromQL or in a language like it. */
  static boolean isOne(String name) {
    return SIGN.matcher(SeriesName.bare(name)).find();
  }

  static UnitHint read(String text, Measure measure) {
    Query query = new Query(Normalizer.normalize(text, Normalizer.Form.NFKC));
    QueryUnit all = query.tokens.size() > MAX_TOKENS ? QueryUnit.UNKNOWN : query.sum();
    if (query.broken || !query.tokens.isEmpty() || !all.inUsualUnit()) {
      return new UnitHint.Unclear(text);
    }
    Kind wanted =
        switch (measure) {
          case REQUESTS -> Kind.RATE;
          case LATENCY -> Kind.LATENCY;
          case SHARE -> Kind.SHARE;
        };
    if (all.kind() == wanted) {
      return new UnitHint.In(new Unit(measure, 1 / all.scale()));
    }
    if (all.kind() == Kind.STEP_COUNT && measure == Measure.REQUESTS) {
      return new UnitHint.Counts();
    }
    return all.kind() == Kind.METRIC && measure == Measure.REQUESTS
        ? new UnitHint.Nothing()
        : new UnitHint.Unclear(text);
  }

  private QueryUnit sum() {
    QueryUnit left = product();
    while (sees("[+-]|(?i:or)|[<>]=?|!=")) {
      boolean filter = tokens.remove().matches("[<>!].*");
      QueryUnit right = product();
      left = filter ? left : left.beside(right);
    }
    return left;
  }

  private QueryUnit product() {
    QueryUnit left = operand();
    while (sees("[*/]")) {
      left = tokens.remove().equals("*") ? left.times(operand()) : left.over(operand());
    }
    return left;
  }

  private QueryUnit operand() {
    String token = Objects.requireNonNullElse(tokens.poll(), "");
    QueryUnit value = QueryUnit.UNKNOWN;
    if (token.matches("\\d*\\.?\\d+(?:[eE][+-]?\\d+)?")) {
      value = QueryUnit.of(Kind.NUMBER, Double.parseDouble(token));
    } else if (token.equals("(")) {
      value = sum();
      broken |= !takes("\\)");
    } else if (token.startsWith("{")) {
      value = QueryUnit.of(Kind.METRIC, 1);
      // Loki's line filters keep the unit.
      while (takes("\\||[!=]=|[=~!]")) {
        takes("0");
      }
    } else if (token.matches("[\\w:]+")) {
      value = takes("\\(") ? call(token.toLowerCase(Locale.ROOT)) : QueryUnit.metric(token);
    } else {
      broken = true;
    }
    takes("\\{.*");
    if (sees("\\[.*")) {
      range = tokens.remove().replaceAll("[\\[\\]\\s]|:.*", "");
    }
    return value;
  }

  private QueryUnit call(String function) {
    range = "";
    List<QueryUnit> arguments = new ArrayList<>();
    do {
      arguments.add(sum());
    } while (takes(","));
    broken |= !takes("\\)");
    QueryUnit first = arguments.get(0);
    QueryUnit last = arguments.get(arguments.size() - 1);
    if (function.matches("i?rate|deriv")) {
      return arguments.size() == 1 ? first.growth(1) : QueryUnit.UNKNOWN;
    }
    if (function.matches("increase|delta|count_over_time")) {
      return increase(first);
    }
    if (function.equals("histogram_quantile") && last.kind() == Kind.BUCKETS) {
      return QueryUnit.of(Kind.LATENCY, last.scale());
    }
    return function.matches(KEEPS_UNIT)
        ? first
        : function.matches(KEEPS_LAST_UNIT) ? last : QueryUnit.UNKNOWN;
  }

  /** The window is the query's own, and has nothing to do with the step between the samples. */
  private QueryUnit increase(QueryUnit counter) {
    if (range.matches("\\$\\{?__interval}?") && counter.kind() == Kind.METRIC) {
      return new QueryUnit(Kind.STEP_COUNT, counter.scale(), counter.scaled());
    }
    double seconds = Unit.seconds(range);
    return seconds > 0 ? counter.growth(seconds) : QueryUnit.UNKNOWN;
  }

  private boolean sees(String pattern) {
    return !tokens.isEmpty() && tokens.element().matches(pattern);
  }

  private boolean takes(String pattern) {
    return sees(pattern) && tokens.poll() != null;
  }
}
