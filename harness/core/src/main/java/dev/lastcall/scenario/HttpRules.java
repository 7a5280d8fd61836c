package dev.lastcall.scenario;

import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What may be written into a request. */
final class HttpRules {
  static final Pattern TOKEN = Pattern.compile("[!#$%&'*+.^_`|~0-9A-Za-z-]+");
  private static final Pattern NOT_IN_PATH =
      Pattern.compile("[\\h\\v\\p{Cc}\\\\#]|%(?!\\p{XDigit}{2})");
  private static final Set<String> FRAMING = Set.of("content-length", "transfer-encoding");

  static void requirePath(Key key, String path) {
    key.require(
        path.startsWith("/") && !path.startsWith("//"),
        Spelling.quote(path)
            + " must start with one /, as in /jobs. Requests go only to the target that Lastcall"
            + " starts.");
    key.require(
        !NOT_IN_PATH.matcher(path).find(),
        "holds a space, a line break, \\, # or a lone %. Encode it, as in %20.");
  }

  static void requireFixedPath(Key key, String path) {
    requirePath(key, path);
    key.require(!path.contains("${"), "takes no placeholder.");
  }

  static void requireMethod(Key key, String method) {
    key.require(
        method.matches("[A-Z][A-Z-]*") && !method.equals("CONNECT"),
        Spelling.quote(method) + " is not a method to send a task with, such as POST or PUT.");
  }

  static void requireHeaderName(Key key, String name) {
    key.require(
        TOKEN.matcher(name).matches(),
        Spelling.quote(name) + " is not a header's name, such as X-Request-Id.");
  }

  static void requireHeaders(Key key, Map<String, String> headers) {
    Set<String> seen = new HashSet<>();
    headers.forEach(
        (name, value) -> {
          Key header = key.then(name);
          String folded = name.toLowerCase(Locale.ROOT);
          requireHeaderName(header, name);
          header.require(
              seen.add(folded), "is given twice: case does not matter in a header's name.");
          header.require(
              !FRAMING.contains(folded), "is set by Lastcall, from the body. Remove it.");
          header.require(value.matches("[\\t -~]*"), "must be ASCII text with no line break.");
        });
  }

  static void requirePointer(Key key, @Nullable String pointer) {
    key.require(
        pointer == null || pointer.isEmpty() || pointer.startsWith("/"),
        "must be a JSON Pointer, such as /id or /job/state.");
  }
}
