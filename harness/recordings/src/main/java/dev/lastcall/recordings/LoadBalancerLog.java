package dev.lastcall.recordings;

import dev.lastcall.recordings.LogFormat.Entry;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The logs of AWS load balancers. */
final class LoadBalancerLog {
  private static final Pattern CLASSIC =
      Pattern.compile(
          "(\\d{4}-\\S+) \\S+ \\S+:\\d+ \\S+(?: -?[\\d.]+){3}(?: [\\d-]+){4} \"([^\"]*)\"");
  private static final int REQUEST = 13;
  private static final int REQUEST_CREATION_TIME = 22;

  /** A Classic Load Balancer's line. Field 1 is the arrival, and field 12 the request. */
  static @Nullable Entry classic(String line) {
    Matcher fields = CLASSIC.matcher(line);
    return fields.lookingAt() ? new Entry(fields.group(1), fields.group(2)) : null;
  }

  /** An Application Load Balancer's line. Field 2 is the response's time, and is not used. */
  static @Nullable Entry application(String line) {
    String request = "";
    int start = 0;
    for (int field = 1; start < line.length(); field++) {
      int end = endOfField(line, start);
      if (field == REQUEST) {
        request = line.substring(start, end);
      } else if (field == REQUEST_CREATION_TIME) {
        return request.startsWith("\"") && line.charAt(end - 1) == 'Z'
            ? new Entry(line.substring(start, end), request.substring(1))
            : null;
      }
      start = end + 1;
    }
    return null;
  }

  private static int endOfField(String line, int start) {
    boolean quoted = line.charAt(start) == '"';
    int end = line.indexOf(quoted ? "\" " : " ", start + 1);
    while (quoted && end > 0 && line.charAt(end - 1) == '\\' && line.charAt(end - 2) != '\\') {
      end = line.indexOf("\" ", end + 1);
    }
    return end < 0 ? line.length() : quoted ? end + 1 : end;
  }
}
