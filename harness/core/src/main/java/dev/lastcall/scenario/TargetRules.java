package dev.lastcall.scenario;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rules for the target and its dependencies. */
final class TargetRules {
  static void require(Scenario scenario) {
    target(Key.of("target"), scenario.target());
    scenario.dependencies().forEach(TargetRules::dependency);
  }

  /** The dependency that a key refers to. */
  static Dependency named(Key key, String name, Scenario scenario) {
    Dependency dependency = scenario.dependencies().get(name);
    if (dependency == null) {
      String advice = Spelling.advice(name, scenario.dependencies().keySet());
      throw key.broken("no dependency is named " + Spelling.quote(name) + ". " + advice);
    }
    return dependency;
  }

  static void artifact(Key key, Artifact artifact) {
    if (artifact instanceof Artifact.Image image) {
      image(key.then("image"), image.name());
    } else if (artifact instanceof Artifact.Command command) {
      key.then("command")
          .require(
              !command.words().isEmpty() && !command.words().get(0).isBlank(), "names no program.");
    }
  }

  private static void target(Key key, Target target) {
    artifact(key, target.artifact());
    if (!target.entrypoint().isEmpty()) {
      key.then("entrypoint").require(target.isImage(), "applies only to an image or a dockerfile.");
      key.then("entrypoint").require(!target.entrypoint().get(0).isBlank(), "names no program.");
    }

    env(key.then("env"), target.env());

    ready(key.then("ready"), target.ready());
    key.then("java")
        .require(
            target.java() == null || target.isJavaApp(),
            "applies only to a jar or a distribution.");
  }

  private static void ready(Key key, Target.Ready ready) {
    HttpRules.requireHeaders(key.then("headers"), ready.headers());
    for (var header : ready.headers().entrySet()) {
      key.then("headers", header.getKey())
          .require(!header.getValue().contains("${"), "takes no placeholder.");
    }
    key.then("tcp").require(!ready.tcp() || ready.path() == null, "says less than path. Keep one.");
    key.then("service").require(ready.service() == null || ready.grpc(), "needs grpc: true.");
    if (ready.grpc()) {
      key.then("grpc")
          .require(
              !ready.tcp() && ready.path() == null, "goes with neither path nor tcp. Keep one.");
      GrpcRules.requireHeaders(key.then("headers"), ready.headers());
    }
    if (!ready.usesHttp()) {
      key.then("headers").require(ready.headers().isEmpty() || ready.grpc(), "needs a path.");
      key.then("https").require(!ready.https() || ready.grpc(), "needs a path.");
      key.then("redirects").require(!ready.redirects(), "needs a path.");
    }
    String log = ready.log();
    if (log != null) {
      key.then("log").require(!log.isBlank() && !log.contains("\n"), "must be text from one line.");
      key.then("log").require(!log.contains("${"), "takes no placeholder.");
    }
  }

  static int fixedPort(String text) {
    if (text.contains("${")) {
      throw new SetupException(
          "takes a fixed number. For a free port, leave it out and pass the placeholder to the"
              + " target in env or args.");
    }
    return Units.integer(text);
  }

  static void word(Key key, String word) {
    key.require(word.indexOf(0) < 0, "holds a NUL character.");
  }

  private static void dependency(String name, Dependency dependency) {
    if (dependency instanceof ComposeService) {
      // Compose has its own rules for names, and has applied them.
      return;
    }
    Key key = Key.of("dependencies", name);
    key.require(
        name.matches("[A-Za-z][A-Za-z0-9_-]{0,49}"),
        "a dependency's name is a letter, then up to 49 letters, digits, - or _.");
    image(key.then(dependency.kind(), dependency.imageKey()), dependency.image());
    env(key.then(dependency.kind(), "env"), dependency.env());
    dependency.require(key.then(dependency.kind()));
  }

  private static void image(Key key, @Nullable String name) {
    if (name != null) {
      key.require(
          ScenarioRules.isImageName(PlaceholderRules.blanked(key, name)),
          Spelling.quote(name) + " is not an image's name, such as shop/orders:1.4.");
    }
  }

  static void env(Key key, Map<String, String> env) {
    env.forEach(
        (name, value) -> {
          key.then(name)
              .require(name.matches("[^=\\h\\p{Cc}]+"), "a variable's name has no = and no space.");
          word(key.then(name), value);
        });
  }
}
