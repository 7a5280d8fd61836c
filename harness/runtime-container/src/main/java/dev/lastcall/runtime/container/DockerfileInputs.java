package dev.lastcall.runtime.container;

import dev.lastcall.engine.runtime.Settings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a Dockerfile needs.
 *
 * @param args those that were given, and for each other {@code ARG NAME_IMAGE}, the image that the
 *     settings choose for NAME
 * @param bases the images that it takes from outside
 */
record DockerfileInputs(Map<String, String> args, Set<String> bases) {
  private static final Pattern ARG = Pattern.compile("(?i)ARG\\s+(\\w+)(?:=[\"']?([^\\s\"']*))?.*");
  private static final Pattern FROM =
      Pattern.compile("(?i)FROM\\s+(?:--\\S+\\s+)*(\\S+)(?:\\s+AS\\s+(\\S+))?");
  private static final Pattern COPY = Pattern.compile("(?i)COPY\\s.*--from=(?!\\d+\\s)(\\S+).*");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)(?::-([^}]*))?}|\\$(\\w+)");

  /** The last stage that is built is null for the last of the file. */
  static DockerfileInputs parse(
      String dockerfile, String javaImage, Map<String, String> given, @Nullable String lastStage) {
    Map<String, String> args = new HashMap<>(given);
    Map<String, String> values = new HashMap<>();
    Set<String> stages = new HashSet<>(Set.of("scratch"));
    Set<String> bases = new LinkedHashSet<>();
    for (String line :
        dockerfile
            .replace("\uFEFF", "")
            .replaceAll("\\\\\\h*\\R", " ")
            .lines()
            .map(String::strip)
            .toList()) {
      Matcher arg = ARG.matcher(line);
      if (arg.matches()) {
        String name = arg.group(1);
        chosen(name, javaImage).ifPresent(image -> args.putIfAbsent(name, image));
        values.putIfAbsent(name, args.getOrDefault(name, arg.group(2)));
      }
      Matcher from = FROM.matcher(line);
      if (from.matches()
          && lastStage != null
          && stages.contains(lastStage.toLowerCase(Locale.ROOT))) {
        break;
      }
      Stream.of(from, COPY.matcher(line))
          .filter(Matcher::matches)
          .map(source -> expand(source.group(1), values))
          .filter(image -> !stages.contains(image.toLowerCase(Locale.ROOT)))
          .forEach(bases::add);
      if (from.matches() && from.group(2) != null) {
        stages.add(from.group(2).toLowerCase(Locale.ROOT));
      }
    }
    return new DockerfileInputs(args, bases);
  }

  private static Optional<String> chosen(String arg, String javaImage) {
    if (arg.equals("JAVA_IMAGE")) {
      return Optional.of(javaImage);
    }
    return arg.endsWith("_IMAGE")
        ? Settings.get(
            "image." + arg.replaceFirst("_IMAGE$", "").toLowerCase(Locale.ROOT).replace('_', '.'))
        : Optional.empty();
  }

  private static String expand(String text, Map<String, String> values) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            use -> {
              String value = values.get(use.group(1) != null ? use.group(1) : use.group(3));
              return Matcher.quoteReplacement(
                  value != null ? value : Objects.toString(use.group(2), ""));
            });
  }
}
