package dev.lastcall.files.read;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Units;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** Reads {@code target}. */
final class TargetReader {
  private TargetReader() {}

  static Target read(Value value) {
    Fields target = value.fields(Keys.TARGET);
    return new Target(
        artifact(target),
        target.or("entrypoint", Value::words, List.of()),
        target.or("args", Value::words, List.of()),
        target.or("env", Value::texts, Map.of()),
        target.optional("port", TargetReader::port),
        target.or("ready", TargetReader::ready, new Target.Ready(null, null)),
        target.optional("java", Value::integer),
        target.optional("memory", memory -> memory.as(Units::memory)),
        target.optional("cpus", cpus -> cpus.as(Units::cpus)),
        target.or("probe", Value::flag, true),
        target.or("startup", Value::time, Target.DEFAULT_STARTUP));
  }

  private static Artifact artifact(Fields target) {
    String kind = target.oneOf(List.of("jar", "image", "dockerfile", "command"));
    target.onlyWith("folder", "command");
    Value value = target.get(kind);
    return switch (kind) {
      case "jar" -> new Artifact.Jar(value.path());
      case "image" -> new Artifact.Image(value.text());
      case "dockerfile" ->
          new Artifact.Dockerfile(
              Files.isDirectory(value.path()) ? value.path().resolve("Dockerfile") : value.path());
      default ->
          new Artifact.Command(
              value.words(), target.or("folder", Value::path, value.file().folder()));
    };
  }

  private static Target.Ready ready(Value value) {
    if (!value.isMap()) {
      return new Target.Ready(value.text(), null);
    }
    Fields ready = value.fields(Keys.READY);
    return new Target.Ready(
        ready.optional("path", Value::text),
        ready.optional("port", TargetReader::port),
        ready.or("headers", Value::texts, Map.of()),
        ready.or("https", Value::flag, false),
        ready.or("redirects", Value::flag, false));
  }

  private static int port(Value value) {
    if (value.text().contains("${")) {
      throw value.error(
          "takes a fixed number. For a free port, leave it out and pass the placeholder to the"
              + " target in env or args.");
    }
    return value.integer();
  }
}
