package dev.lastcall.recordings;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * HAProxy's HTTP and HTTPS logs, with or without syslog's prefix. The time in brackets is the
 * arrival, and syslog's is the end. HAProxy cuts a long line short, so a quote may stay open.
 */
final class HaproxyLog implements LogFormat {
  private static final String STAMP = "\\[(\\d\\d/\\w{3}/\\d{4}:[\\d:.]+(?: [+-]\\d{4})?)] ";
  private static final Pattern HTTP =
      Pattern.compile(STAMP + "\\S+ \\S+/\\S+ (?:[+-]?\\d+/){4}[+-]?\\d+ -?\\d+ [^\"]*\"?([^\"]*)");
  private static final Pattern TCP_OR_HANDSHAKE =
      Pattern.compile(STAMP + "(?:\\S+ \\S+/\\S+ (?:[+-]?\\d+/){2}[+-]?\\d+ |\\S+/\\S+: )");
  private static final Pattern EVENT =
      Pattern.compile(
          "(?:^|: )(?:(?:Backup )?Server \\S+/\\S+ |(?:Proxy|backend|proxy) \\S+ (?:st|has no)"
              + "|Health check for |(?:Stopping|Pausing) \\w+ |Connect from \\S+ to )"
              + "|\\[(?:NOTICE|WARNING|ALERT)] +[(\\d]");

  @Override
  public @Nullable Line parse(String line) {
    Matcher http = HTTP.matcher(line);
    if (http.find()) {
      return new Entry(http.group(1), http.group(2));
    }
    // An outage fills the log with these, and they must not count as damage.
    return TCP_OR_HANDSHAKE.matcher(line).find() || EVENT.matcher(line).find()
        ? Aside.MESSAGE
        : null;
  }

  @Override
  public String advice() {
    return "HAProxy logs requests under \"option httplog\" or \"option httpslog\".";
  }
}
