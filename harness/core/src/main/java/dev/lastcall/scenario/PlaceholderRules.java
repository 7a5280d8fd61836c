package dev.lastcall.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which placeholders may stand where. */
final class PlaceholderRules {
  private static final String ENV = "env:";
  private static final String ANY_COLUMN = Submit.DATA + "COLUMN";

  private final Predicate<String> isSet;
  private final List<String> ofDependencies = new ArrayList<>();
  private final List<String> ofRun = new ArrayList<>(List.of("port", "ready-port", "host", "work"));

  /** What the steps so far have saved. */
  private final List<String> saved = new ArrayList<>();

  private PlaceholderRules(Scenario scenario, Predicate<String> isSet) {
    this.isSet = isSet;
    scenario
        .dependencies()
        .forEach(
            (name, it) -> it.placeholders().forEach(part -> ofDependencies.add(name + "." + part)));
    ofRun.addAll(ofDependencies);
    scenario
        .dependencies()
        .forEach((name, it) -> it.filePlaceholders().forEach(part -> ofRun.add(name + "." + part)));
  }

  static void require(Scenario scenario, Predicate<String> isSet) {
    PlaceholderRules rules = new PlaceholderRules(scenario, isSet);
    // The second version has the first's texts, which have passed, and those of its own.
    List<Target> versions = scenario.versions();
    for (int i = 0; i < versions.size(); i++) {
      rules.target(i == 0 ? Key.of("target") : ReplicaRules.TO, versions.get(i));
    }
    scenario
        .dependencies()
        .forEach((name, it) -> rules.dependency(Key.of("dependencies", name, it.kind()), it));
    for (int i = 0; i < scenario.setup().size(); i++) {
      if (scenario.setup().get(i) instanceof SetupStep.Request step) {
        rules.request(Key.of("setup").item(i), step.asSubmit(), rules.ofRunAnd(rules.saved));
        step.save().keySet().forEach(name -> rules.saved.add(SetupStep.PREFIX + name));
      }
    }
    scenario.workloads().forEach(it -> rules.workload(Key.of(scenario, it), it));
  }

  /** The text with a letter for each placeholder, so that the rest of it can be checked. */
  static String blanked(Key key, String text) {
    try {
      return Placeholders.fill(text, name -> "x");
    } catch (SetupException unclosed) {
      throw key.broken(String.valueOf(unclosed.getMessage()));
    }
  }

  private void target(Key key, Target target) {
    if (target.artifact() instanceof Artifact.Image image) {
      text(key.then("image"), image.name(), List.of());
    } else if (target.artifact() instanceof Artifact.Command command) {
      list(key.then("command"), command.words(), ofRun);
    }
    list(key.then("entrypoint"), target.entrypoint(), ofRun);
    list(key.then("args"), target.args(), ofRun);
    target.env().forEach((name, value) -> text(key.then("env", name), value, ofRun));
  }

  private void dependency(Key key, Dependency dependency) {
    text(key.then(dependency.imageKey()), dependency.image(), List.of());
    list(key.then("args"), dependency.args(), ofDependencies);
    dependency.env().forEach((name, value) -> text(key.then("env", name), value, ofDependencies));
  }

  private void workload(Key key, Workload workload) {
    List<String> ofTask = new ArrayList<>(List.of("id"));
    ofTask.addAll(saved);
    if (workload.submit().data() != null) {
      ofTask.add(ANY_COLUMN);
    }
    if (workload.submit() instanceof Submit.Http request) {
      request(key.then("submit"), request, ofRunAnd(ofTask));
    } else if (workload.submit() instanceof Record other) {
      DeclaredKey.visit(
          key.then("submit"),
          other,
          (at, type, value) ->
              text(
                  at,
                  value.toString(),
                  other instanceof Submit it && it.texts().contains(value)
                      ? ofRunAnd(ofTask)
                      : List.of()));
    }
    if (workload.outcomes().source() instanceof Outcomes.Status status) {
      text(key.then("outcomes", "status", "path"), status.path(), ofRunAnd(ofTask));
    } else if (workload.outcomes().source() instanceof Outcomes.Response response) {
      text(key.then("outcomes", "response", "ends-with"), response.endsWith(), ofRunAnd(ofTask));
      text(key.then("outcomes", "response", "contains"), response.contains(), ofRunAnd(ofTask));
    } else {
      outcomes(key.then("outcomes"), workload.outcomes().source());
    }
    outcomes(key.then("outcomes", "once"), workload.outcomes().once());
  }

  private void request(Key key, Submit.Http submit, List<String> valid) {
    text(key.then("path"), submit.path(), valid);
    text(key.then("body"), submit.body(), valid);
    submit.headers().forEach((name, value) -> text(key.then("headers", name), value, valid));
  }

  private void outcomes(Key key, Outcomes.@Nullable Source source) {
    if (source instanceof Outcomes.Calls calls) {
      text(key.then("calls", "path"), calls.pathPrefix(), ofRun);
    } else if (source instanceof Outcomes.Log log) {
      text(key.then("log"), log.line(), ofRunAnd(List.of("id", "state")));
    } else if (source instanceof Outcomes.JsonLog log) {
      log.where().forEach((field, value) -> text(key.then("log", "where", field), value, ofRun));
    } else if (source instanceof Record other && !(source instanceof Outcomes.Status)) {
      DeclaredKey.visit(key, other, (at, type, value) -> text(at, value.toString(), ofRun));
    }
  }

  private List<String> ofRunAnd(List<String> more) {
    return Stream.concat(more.stream(), ofRun.stream()).toList();
  }

  private void list(Key key, List<String> texts, List<String> valid) {
    for (int i = 0; i < texts.size(); i++) {
      text(key.item(i), texts.get(i), valid);
    }
  }

  private void text(Key key, @Nullable String text, List<String> valid) {
    if (text == null || blanked(key, text).equals(text)) {
      return;
    }
    for (String name : Placeholders.names(text)) {
      if (name.matches(ENV + "[A-Za-z_][\\w.-]*")) {
        String variable = name.substring(ENV.length());
        key.require(isSet.test(variable), "the environment variable " + variable + " is not set.");
      } else if (!valid.contains(name)
          && !(name.startsWith(Submit.DATA) && valid.contains(ANY_COLUMN))) {
        throw key.broken(unknown(name, valid));
      }
    }
  }

  private static String unknown(String name, List<String> valid) {
    List<String> choices = new ArrayList<>(valid);
    String variable = name.replaceFirst("^env\\W+", "");
    boolean likeVariable = variable.matches("[A-Z][A-Z0-9_]*");
    choices.add(ENV + (likeVariable ? variable : "NAME"));
    String near = Spelling.nearest(name, choices).orElse(likeVariable ? ENV + variable : null);
    return Spelling.quote("${" + name + "}")
        + " is not a placeholder here. "
        + origin(name)
        + (near == null ? "" : "Did you mean ${" + near + "}? ")
        + "Valid here: "
        + String.join(", ", choices)
        + ". For a literal ${, write $${.";
  }

  private static String origin(String name) {
    if (name.startsWith(Submit.DATA)) {
      return "A column needs submit.data, and stands in submit or outcomes.status. ";
    }
    if (name.startsWith(SetupStep.PREFIX)) {
      return "A value that a step saves stands in later steps, submit or outcomes.status. ";
    }
    return name.matches(".*\\.(truststore|ca-file)")
        ? "It is for the target, and needs a stub with tls: true. "
        : "";
  }
}
