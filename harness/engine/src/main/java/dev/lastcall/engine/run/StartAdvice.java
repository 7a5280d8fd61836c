package dev.lastcall.engine.run;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What to change, where a target's failure to start comes from how Lastcall started it. */
final class StartAdvice {
  private static final Pattern CLASS_VERSION =
      Pattern.compile("UnsupportedClassVersionError.*?class file version (\\d{2,3})");
  private static final Pattern MISSING_CLASS = Pattern.compile("ClassNotFound|NoClassDefFound");

  /** A class file's major version, less its Java release. */
  private static final int VERSION_OFFSET = 44;

  private static final int MOST_NAMED = 3;

  /** A sentence with a space before it, or "". */
  static String from(RunParts parts) {
    String log = String.join("\n", parts.log.cursor().next());
    if (log.contains("agent library") || log.contains("Module java.instrument")) {
      return " Its JVM could not load the probe: add the java.instrument module, or set"
          + " target.probe to false.";
    }
    Matcher version = CLASS_VERSION.matcher(log);
    if (parts.scenario.target().isJavaApp() && version.find()) {
      return " Set target.java to %s or later."
          .formatted(Integer.parseInt(version.group(1)) - VERSION_OFFSET);
    }
    List<String> missing = parts.target.missingFiles();
    if (missing.isEmpty() || !MISSING_CLASS.matcher(log).find()) {
      return "";
    }
    return " Its class path names what is not there: %s%s."
        .formatted(
            String.join(", ", missing.subList(0, Math.min(MOST_NAMED, missing.size()))),
            missing.size() > MOST_NAMED ? " and " + (missing.size() - MOST_NAMED) + " more" : "");
  }
}
