package dev.lastcall.engine.log;

import dev.lastcall.scenario.ComposeProject;
import dev.lastcall.scenario.Credentials;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SecretNames;
import dev.lastcall.scenario.SetupException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows a run's secrets, and takes them out of any text: the values of the caller's environment
 * variables, and the passwords, tokens and keys that the scenario spells out.
 */
public final class Secrets {
  private static final String HIDDEN = "[hidden]";

  /** A count, a port, a size, a time or a short word. Hiding it would only garble the log. */
  private static final Pattern PLAIN =
      Pattern.compile("(?s).{0,3}|\\p{Alpha}{4,5}|\\d{1,5}(\\.\\d{1,3})?(\\p{Alpha}{1,2}|%)?");

  private final UnaryOperator<@Nullable String> environment;
  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> labels = new LinkedHashMap<>();
  private volatile @Nullable Redactor redactor;

  public Secrets(UnaryOperator<@Nullable String> environment) {
    this.environment = environment;
  }

  /** From now on, redacts what the scenario uses as a password, a token or a key. */
  public synchronized void learn(Scenario scenario) {
    hide(WrittenSecrets.in(scenario, environment));
  }

  /** From now on, redacts the cells of a valid scenario's test data that serve as secrets. */
  public void learnData(Scenario scenario) {
    scenario.workloads().forEach(workload -> hide(WrittenSecrets.inData(workload)));
  }

  /**
   * From now on, redacts a Compose file's secrets, and what it takes from variables and env files.
   */
  public synchronized void learn(ComposeProject project) {
    Stream<String> unwritten =
        project.unwritten().stream().filter(value -> !PLAIN.matcher(value.strip()).matches());
    hide(Stream.concat(project.secrets().stream(), unwritten).toList());
  }

  /** Tells whether a variable is set, and redacts its value from now on. */
  public boolean learn(String name) {
    boolean set = environment.apply(name) != null;
    if (set) {
      value(name);
    }
    return set;
  }

  /** The value of {@code ${env:NAME}}. From now on it is redacted, unless it is short and plain. */
  public synchronized String value(String name) {
    String value = environment.apply(name);
    if (value == null) {
      throw new SetupException(
          "The scenario uses ${env:%s}, but %s is not set. Set it before the run."
              .formatted(name, name));
    }
    keep("env:" + name, name, value);
    return value;
  }

  /** From now on shows a value as its placeholder, unless it is short and plain under its name. */
  public synchronized void keep(String placeholder, String name, String value) {
    if (!value.equals(values.put(placeholder, value))) {
      boolean secret =
          !PLAIN.matcher(value.strip()).matches()
              || SecretNames.holdsSecret(name, value)
              || labels.containsKey(value);
      if (secret && !value.isBlank()) {
        labels.put(value, "${" + placeholder + "}");
      }
      hide(Credentials.inSetting(name, value));
    }
  }

  /** From now on redacts these, also without the escapes that they have in a URL or JSON. */
  public synchronized void hide(List<String> secrets) {
    for (String secret : secrets) {
      for (String form :
          List.of(secret, Escape.PERCENT.undo(secret), Escape.BACKSLASH.undo(secret))) {
        if (!form.isBlank()) {
          labels.putIfAbsent(form, HIDDEN);
        }
      }
    }
    if (!labels.isEmpty()) {
      redactor = new Redactor(Collections.unmodifiableMap(new LinkedHashMap<>(labels)));
    }
  }

  /** Whether there is nothing to redact. */
  public boolean isEmpty() {
    return redactor == null;
  }

  /**
   * The text with each variable's value replaced by its placeholder, and any other secret by {@code
   * [hidden]}. Redacting the result again changes nothing.
   */
  public String redact(String text) {
    Redactor now = redactor;
    return now == null ? text : now.redact(text);
  }

  /** The text on one line, redacted and then cut to this length. */
  public String excerpt(String text, int length) {
    String line = redact(text).strip().replaceAll("[\\s\\p{Cc}]+", " ");
    return line.substring(0, Math.min(line.length(), length));
  }

  /**
   * The start of a longer text, redacted, and without an end that could be the start of a secret.
   */
  public String redactCut(String start) {
    Redactor now = redactor;
    return now == null ? start : now.withoutOpenEnd(now.redact(start));
  }
}
