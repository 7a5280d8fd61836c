package dev.lastcall.cli.init;

import dev.lastcall.scenario.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The service's settings, from its files and then from how it is deployed. A later one wins, and
 * {@code server.port}, {@code SERVER_PORT} and {@code serverPort} are one setting.
 */
final class AppConfig {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^${}:]+)(?::([^{}]*))?}");
  private static final Pattern UNSET = Pattern.compile("\0([^\0]*)\0");
  private static final Pattern OPTION =
      Pattern.compile("(?:^|\\s)(?:--|-D(?:dw\\.)?)([\\w.\\[\\]-]+)=(\\S*)");
  private static final int MOST_REFERENCES = 100;
  private static final int LONGEST_VALUE = 10_000;

  /** A setting as it was written, and the name of the file that holds it. */
  record Entry(String name, String written, String source) {
    String origin() {
      return name + " in " + source;
    }

    /** The names of the variables and other settings that it refers to. */
    Stream<String> references() {
      return REFERENCE.matcher(written).results().map(found -> found.group(1));
    }
  }

  private final Map<String, Entry> entries = new LinkedHashMap<>();

  /** What stands for the value of a variable that the run will not have. */
  static String unset(String variable) {
    return "\0" + variable + "\0";
  }

  static String key(String name) {
    return new Setting(name, "").key();
  }

  /** Matches a name however it is spelled, by a pattern of lower-case letters. */
  static Predicate<String> like(String pattern) {
    return name -> key(name).matches(pattern);
  }

  void add(String name, String written, String source) {
    entries.put(key(name), new Entry(name, written, source));
  }

  /** Adds the variables, and the options in them and on the command line. */
  void add(Deployment deployment) {
    deployment.env().forEach((name, value) -> add(name, value, deployment.source()));
    Stream.concat(deployment.env().values().stream(), deployment.command().stream())
        .flatMap(text -> OPTION.matcher(text).results())
        .forEach(option -> add(option.group(1), option.group(2), deployment.source()));
  }

  List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  Optional<Entry> entry(String name) {
    return Optional.ofNullable(entries.get(key(name)));
  }

  /** The value, unless the setting is missing or needs a variable that is not set. */
  Optional<String> get(String name) {
    return entry(name).map(this::value).filter(value -> !value.contains("\0"));
  }

  boolean is(String name, String value) {
    return get(name).filter(value::equalsIgnoreCase).isPresent();
  }

  /** The value with its references filled in, as far as they can be. */
  String value(Entry entry) {
    String text = entry.written();
    for (int i = 0; i < MOST_REFERENCES && text.length() < LONGEST_VALUE; i++) {
      Matcher reference = REFERENCE.matcher(text);
      if (!reference.find()) {
        break;
      }
      String name = reference.group(1);
      // Dropwizard writes :- before a default, and Micronaut puts one in backticks.
      String fallback =
          reference.group(2) == null
              ? unset(name)
              : reference.group(2).replaceAll("^-(?!1$)|`", "");
      String found =
          entry(name).filter(other -> !other.equals(entry)).map(Entry::written).orElse(fallback);
      text = text.substring(0, reference.start()) + found + text.substring(reference.end());
    }
    return text.strip();
  }

  /** The variables that a setting needs and that nothing sets. */
  Stream<String> unsetIn(Entry entry) {
    return UNSET.matcher(value(entry)).results().map(found -> found.group(1));
  }
}
