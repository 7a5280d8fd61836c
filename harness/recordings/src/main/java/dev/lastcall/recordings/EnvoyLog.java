package dev.lastcall.recordings;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Envoy's default log: {@code [arrival] "request" status ...}. A status of 0 is a request too. */
final class EnvoyLog implements LogFormat {
  /** A container's output also holds what Envoy and Istio's agent say of themselves. */
  private static final Pattern OWN_MESSAGE =
      Pattern.compile("\\[[\\d :.-]++]\\[\\d++]\\[[a-z]++]\\[|[\\dT:.-]++Z\\t[a-z]++\\t");

  @Override
  public @Nullable Line parse(String line) {
    if (OWN_MESSAGE.matcher(line).lookingAt()) {
      return Aside.MESSAGE;
    }
    return line.startsWith("[") ? LogFormat.bracketed(line) : null;
  }

  @Override
  public String advice() {
    return "Envoy's HTTP requests are read in its default format, or as JSON lines.";
  }
}
