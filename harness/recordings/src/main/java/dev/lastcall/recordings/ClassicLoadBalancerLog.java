package dev.lastcall.recordings;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The log of an AWS Classic Load Balancer. Field 1 is the arrival, and field 12 the request. */
final class ClassicLoadBalancerLog implements LogFormat {
  private static final Pattern LINE =
      Pattern.compile(
          "(\\d{4}-\\S+) \\S+ \\S+:\\d+ \\S+(?: -?[\\d.]+){3}(?: [\\d-]+){4} \"([^\"]*)\"");

  @Override
  public @Nullable Entry parse(String line) {
    Matcher fields = LINE.matcher(line);
    return fields.lookingAt() ? new Entry(fields.group(1), fields.group(2)) : null;
  }
}
