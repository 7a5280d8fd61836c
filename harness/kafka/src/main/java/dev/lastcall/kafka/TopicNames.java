package dev.lastcall.kafka;

import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Spelling;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a topic may be called, and how errors name topics. */
final class TopicNames {
  private static final Pattern LEGAL = Pattern.compile("(?!\\.\\.?$)[\\w.-]{1,249}");

  private static final Pattern DEAD =
      Pattern.compile("(?i)(?<![a-z])(dlt|dlq|dead[._-]?letters?)(?![a-z])");

  private TopicNames() {}

  static void require(Key key, String name) {
    key.require(
        LEGAL.matcher(name).matches(),
        Spelling.quote(name)
            + " is not a topic's name. Use up to 249 letters, digits, dots, hyphens and"
            + " underscores.");
  }

  /** Whether it is named as Spring, Quarkus and most people name a topic's dead letters. */
  static boolean isDeadLetters(String name, String of) {
    // The topic's own name may hold such a word, and then so do those of its retries.
    return DEAD.matcher(name).results().count()
            > (name.contains(of) ? DEAD.matcher(of).results().count() : 0)
        || name.startsWith("error." + of + ".");
  }

  /** Sentences about a topic that a broker lacks. */
  static String missing(String broker, String topic, Collection<String> existing) {
    return "%s has no topic %s. %s%s"
        .formatted(
            RunningDependency.title(broker),
            Spelling.quote(topic),
            Spelling.nearest(topic, existing)
                .map(near -> "Did you mean " + Spelling.quote(near) + "? ")
                .orElse(""),
            existing.isEmpty() ? "It has no topics." : "Its topics: " + listed(existing) + ".");
  }

  static String listed(Collection<String> names) {
    return names.stream().sorted().map(Spelling::quote).collect(Collectors.joining(", "));
  }
}
