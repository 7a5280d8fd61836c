package dev.lastcall.cli.init;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings that the scenario gives to the service, spelled as its framework reads them. */
final class Overrides {
  private static final Pattern ONE_VARIABLE = Pattern.compile("\\$\\{(\\w+)(:-[^{}]*)?}");
  private static final Pattern ASKED_OF_THE_USER =
      Pattern.compile("(?!(HOME|HOSTNAME|PID|PWD|USER)$)[A-Z][A-Z0-9_]*");

  private final Framework framework;
  private final AppConfig config;
  private final Block env;
  private final Set<String> variables = new HashSet<>();
  private final Set<String> replaced = new HashSet<>();
  private final List<String> systemProperties = new ArrayList<>();

  Overrides(Framework framework, AppConfig config, Block env) {
    this.framework = framework;
    this.config = config;
    this.env = env;
  }

  void set(String name, String value, String source) {
    Optional<AppConfig.Entry> entry = config.entry(name);
    if (framework != Framework.DROPWIZARD || name.matches("[A-Z0-9_]+")) {
      replaced.add(AppConfig.key(name));
      entry.stream()
          .flatMap(AppConfig.Entry::references)
          .forEach(used -> replaced.add(AppConfig.key(used)));
      variable(name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_"), value, source);
      return;
    }
    // Dropwizard reads only the variables that its file names, and fills in all of those.
    Matcher variable = ONE_VARIABLE.matcher(entry.map(AppConfig.Entry::written).orElse(""));
    if (variable.matches()) {
      variable(variable.group(1), value, source);
    } else {
      systemProperties.add("-Ddw." + name.replaceAll("[^\\w.\\[\\]-]", "") + "=" + value);
    }
  }

  /** Writes what is left, and asks for each variable that the service cannot start without. */
  void finish() {
    if (!systemProperties.isEmpty()) {
      variable("JAVA_TOOL_OPTIONS", String.join(" ", systemProperties), "");
    }
    for (AppConfig.Entry entry : config.entries()) {
      if (!replaced.contains(AppConfig.key(entry.name())) && !entry.name().startsWith("logging.")) {
        for (String name :
            config.unsetIn(entry).filter(ASKED_OF_THE_USER.asMatchPredicate()).toList()) {
          if (!variables.contains(name)) {
            env.todo(
                "Export "
                    + name
                    + ", or write a test value here. It is for "
                    + entry.origin()
                    + ".");
            variable(name, "${env:" + name + "}", "");
          }
        }
      }
    }
  }

  private void variable(String name, String value, String source) {
    if (variables.add(name)) {
      env.put(name, value, source);
    }
  }
}
