package dev.lastcall.cli.init;

import dev.lastcall.engine.http.RequestTemplate;
import java.util.regex.Pattern;

/** Puts paths together from what a service's files say. The result holds no placeholder. */
final class UrlPaths {
  private static final Pattern UNSAFE = Pattern.compile("[^\\w/.~:@,;=+!()%-]|%(?!\\p{XDigit}{2})");

  /** The parts with one slash before each, or "" if all are empty. */
  static String join(String... parts) {
    return encode(("/" + String.join("/", parts)).replaceAll("/+", "/").replaceFirst("/$", ""));
  }

  /** A path that starts with a slash stands for itself. */
  static String resolve(String base, String path) {
    return path.startsWith("/") ? path : base + "/" + path;
  }

  static String encode(String path) {
    return UNSAFE.matcher(path).replaceAll(unsafe -> RequestTemplate.inUrl(unsafe.group()));
  }
}
