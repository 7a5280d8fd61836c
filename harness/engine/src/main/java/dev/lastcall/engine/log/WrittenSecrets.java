package dev.lastcall.engine.log;

import dev.lastcall.files.data.TestData;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Credentials;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SecretNames;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.SetupStep;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that a scenario uses as passwords, tokens or keys, wherever they come from. */
final class WrittenSecrets {
  /** Stands for a value that only the run will know, such as a port or a task's id. */
  private static final String LATER = "\0";

  /** Stands for a column's cells, to see whether their place is a secret's. */
  private static final String CELL = "cell0of0a0column";

  private final UnaryOperator<@Nullable String> placeholders;
  private final List<String> found = new ArrayList<>();

  private WrittenSecrets(UnaryOperator<@Nullable String> placeholders) {
    this.placeholders = placeholders;
  }

  static List<String> in(Scenario scenario, UnaryOperator<@Nullable String> environment) {
    WrittenSecrets secrets =
        new WrittenSecrets(
            name -> name.startsWith("env:") ? environment.apply(name.substring(4)) : null);
    scenario.versions().forEach(secrets::target);
    scenario.workloads().forEach(secrets::workload);
    for (SetupStep step : scenario.setup()) {
      if (step instanceof SetupStep.Request request) {
        secrets.request(request.asSubmit());
      }
    }
    for (Dependency dependency : scenario.dependencies().values()) {
      secrets.words(dependency.args());
      secrets.settings(dependency.env());
    }
    Stop stop = scenario.stop();
    if (stop != null && stop.kubernetes() != null) {
      secrets.hook(stop.kubernetes().preStop());
    }
    return secrets.found.stream().filter(secret -> !secret.contains(LATER)).toList();
  }

  /** The cells of each column that is named as a secret, or that stands where one would. */
  static List<String> inData(Workload workload) {
    return TestData.of(workload).map(data -> inData(workload, data)).orElse(List.of());
  }

  private static List<String> inData(Workload workload, TestData data) {
    List<String> cells = new ArrayList<>();
    for (String column : workload.columns()) {
      var marked = new WrittenSecrets(name -> name.equals(Submit.DATA + column) ? CELL : null);
      marked.workload(workload);
      if (SecretNames.holdsSecret(column, CELL)
          || marked.found.stream().anyMatch(it -> it.contains(CELL))) {
        data.rows().forEach(row -> cells.add(data.cell(row, column)));
      }
    }
    return cells;
  }

  private void request(Submit request) {
    request.texts().forEach(this::text);
    settings(request.headers());
  }

  private void target(Target target) {
    List<String> command = target.artifact() instanceof Artifact.Command c ? c.words() : List.of();
    words(Stream.concat(command.stream(), target.args().stream()).toList());
    settings(target.env());
    words(target.entrypoint());
    text(target.ready().path());
    text(target.ready().log());
    settings(target.ready().headers());
  }

  private void workload(Workload workload) {
    request(workload.submit());
    if (workload.outcomes().source() instanceof Outcomes.Status status) {
      text(status.path());
    }
  }

  private void hook(Stop.@Nullable PreStop hook) {
    if (hook instanceof Stop.PreStop.Exec exec) {
      words(exec.command());
    } else if (hook instanceof Stop.PreStop.HttpGet get) {
      text(get.path());
      settings(get.headers());
    }
  }

  private void words(List<String> words) {
    found.addAll(Credentials.inWords(words.stream().map(this::filled).toList()));
  }

  private void settings(Map<String, String> settings) {
    settings.forEach((name, value) -> found.addAll(Credentials.inSetting(name, filled(value))));
  }

  private void text(@Nullable String text) {
    if (text != null) {
      found.addAll(Credentials.inText(filled(text)));
    }
  }

  private String filled(String text) {
    try {
      return Placeholders.fill(
          text, name -> Objects.requireNonNullElse(placeholders.apply(name), LATER));
    } catch (SetupException unclosed) {
      // The scenario's rules will refuse it, and their message must be redacted too.
      return text;
    }
  }
}
