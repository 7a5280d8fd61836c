package dev.lastcall.recordings;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON object on each line, with the keys of nginx, Caddy, Traefik or Envoy. */
final class JsonLinesLog implements LogFormat {
  // In each list, the first key that a line has counts.
  private static final List<String> STARTS = keys("StartUTC StartLocal start_time started_at");
  private static final List<String> STAMPS =
      keys("msec ts timestamp time time_iso8601 time_local datetime date");
  private static final List<String> TARGETS =
      nested(
          "request_uri RequestPath request_url request request_line x-envoy-origin-path"
              + " x-envoy-original-path cs-uri-stem uri path url url.path");
  private static final List<String> METHODS = nested("method request_method cs-method verb");
  private static final List<String> STATUSES = nested("status status_code response_code");
  private static final List<String> MESSAGES = keys("msg message");
  private static final List<String> DURATIONS =
      keys("request_time time-taken duration duration_ms latency response_time elapsed");
  private static final List<String> NGINX_STAMPS = keys("msec time_iso8601 time_local");

  private static final Pattern PATH = Pattern.compile("(?s)(?:[A-Z]+ )?(?:/|\\w+://).*");
  private static final Pattern EPOCH = Pattern.compile("\\d[\\d.]+(?:[eE]\\+?\\d\\d?)?");
  private static final Pattern BLANK = Pattern.compile("[0-]?");
  private static final Pattern SECONDS =
      Pattern.compile("\\d{1,6}(?:\\.\\d+)?(?:[eE](?:-\\d+|\\+?0+))?");

  private final String wantedTime;
  private final boolean everyLine;
  private final Set<String> messages = new LinkedHashSet<>();
  private String unusedDuration = "";
  private boolean sawRequest;

  JsonLinesLog(Options options) {
    wantedTime = JsonLine.key(options.text("time"));
    everyLine = options.word("values").equals("events");
  }

  @Override
  public @Nullable Line parse(String line) {
    JsonLine fields = JsonLine.parse(line);
    if (fields == null) {
      return null;
    }
    String start = fields.first(STARTS, JsonLinesLog::isTime);
    String time =
        !wantedTime.isEmpty()
            ? wantedTime
            : start.isEmpty() ? fields.first(STAMPS, JsonLinesLog::isTime) : start;
    if (!isRequest(fields)) {
      return fields.get(time).isEmpty() && !fields.hasAny(MESSAGES) ? null : Aside.MESSAGE;
    }
    sawRequest = true;
    if (messages.size() < 2 && fields.hasAny(MESSAGES)) {
      messages.add(fields.get(fields.first(MESSAGES, text -> true)));
    }
    String day =
        time.equals("time") && fields.get(time).matches("\\d\\d:.*") ? fields.get("date") : "";
    return new Entry(
        (day + " " + fields.get(time)).strip(),
        request(fields),
        STAMPS.contains(time) ? took(fields) : 0);
  }

  @Override
  public String advice() {
    return sawRequest
        ? "Each line must be one JSON object. If its time has an unusual key, name that with "
            + Options.flag("time")
            + "."
        : "No line has a key such as method, path, uri or request. If each line is one request,"
            + " give events with "
            + Options.flag("values")
            + ".";
  }

  @Override
  public void explain(Notes notes) {
    if (!unusedDuration.isEmpty()) {
      notes.add(
          "Each request counts at its logged time, which may be its end: the unit of its duration,"
              + " %s, is unknown. If another key holds the arrival, name it with %s.",
          Options.quote(unusedDuration), Options.flag("time"));
    }
    if (messages.size() > 1) {
      notes.add(
          "Lines with different messages count as requests, such as %s. If a request is logged"
              + " twice, keep only one of its lines.",
          Options.list(messages));
    }
  }

  private boolean isRequest(JsonLine fields) {
    String logger = fields.get("logger");
    if (logger.startsWith("http.")) {
      // Caddy logs a failed request twice, under http.log.error too.
      return logger.startsWith("http.log.access");
    }
    boolean method = fields.hasAny(METHODS);
    boolean hasKeys =
        fields.hasAny(MESSAGES)
            ? fields.hasAny(TARGETS) && (method || fields.hasAny(STATUSES))
            : fields.hasAny(TARGETS) || method;
    return everyLine || (hasKeys && !isConnection(fields));
  }

  /** Envoy logs a TCP connection with the keys of a request, and nothing in them. */
  private static boolean isConnection(JsonLine fields) {
    return fields.hasAny(STARTS)
        && Stream.of(METHODS, TARGETS, STATUSES)
            .allMatch(keys -> fields.first(keys, text -> !BLANK.matcher(text).matches()).isEmpty());
  }

  private static String request(JsonLine fields) {
    String target = fields.get(fields.first(TARGETS, PATH.asMatchPredicate()));
    boolean wholeLine = !target.isEmpty() && Character.isUpperCase(target.charAt(0));
    String method = fields.get(fields.first(METHODS, text -> !text.isEmpty()));
    return wholeLine ? target : (method + " " + target).strip();
  }

  /** nginx, CloudFront and Caddy stamp a request when it ends, and give its length in seconds. */
  private double took(JsonLine fields) {
    String key = fields.first(DURATIONS, text -> !BLANK.matcher(text).matches());
    String duration = fields.get(key);
    boolean caddy = fields.get("logger").startsWith("http.log.access");
    // Caddy and other servers may give whole milliseconds or nanoseconds.
    boolean inSeconds =
        (caddy || key.equals("requesttime") || key.equals("timetaken"))
            && (!duration.matches("\\d+") || fields.hasAny(NGINX_STAMPS));
    if (inSeconds && SECONDS.matcher(duration).matches()) {
      return Double.parseDouble(duration);
    }
    if (caddy && Unit.seconds(duration) > 0) {
      return Unit.seconds(duration);
    }
    unusedDuration = unusedDuration.isEmpty() ? duration : unusedDuration;
    return 0;
  }

  private static boolean isTime(String text) {
    return Timestamp.parse(text) != null
        || (EPOCH.matcher(text).matches() && Times.epoch(CellNumber.number(text)) != Times.NONE);
  }

  private static List<String> keys(String names) {
    return Arrays.stream(names.split(" ")).map(JsonLine::key).toList();
  }

  private static List<String> nested(String names) {
    return Stream.of("request.", "", "req.", "http.", "http.request.", "httprequest.")
        .flatMap(parent -> keys(names).stream().map(key -> parent + key))
        .toList();
  }
}
