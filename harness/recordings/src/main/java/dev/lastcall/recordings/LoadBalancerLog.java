package dev.lastcall.recordings;

import org.jspecify.annotations.Nullable;

/** The log of an AWS Application Load Balancer. Field 2 is the response's time, and is not used. */
final class LoadBalancerLog implements LogFormat {
  private static final int REQUEST = 13;
  private static final int REQUEST_CREATION_TIME = 22;

  @Override
  public @Nullable Entry parse(String line) {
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
