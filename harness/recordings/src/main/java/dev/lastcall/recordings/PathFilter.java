package dev.lastcall.recordings;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the requests whose path starts with a prefix, and whose method is the given one, if any.
 */
record PathFilter(String method, String prefix) {

  static PathFilter of(String option) {
    Matcher parts = Pattern.compile("(?:([A-Za-z]+) +)?(/\\S*?)\\*?|").matcher(option);
    if (!parts.matches()) {
      throw Options.refusal("path", option, "like /jobs or \"POST /jobs\"");
    }
    return new PathFilter(
        parts.group(1) == null ? "" : parts.group(1).toUpperCase(Locale.ROOT) + " ",
        Objects.requireNonNullElse(parts.group(2), ""));
  }

  boolean keeps(String line) {
    if (prefix.isEmpty()) {
      return true;
    }
    int start = line.startsWith("/") ? 0 : line.indexOf(' ') + 1;
    if (!line.startsWith("/", start)) {
      int scheme = line.indexOf("://", start);
      start = scheme < 0 ? -1 : line.indexOf('/', scheme + 3);
    }
    return line.startsWith(method) && line.startsWith(prefix, start);
  }
}
