package dev.lastcall.runtime.process;

import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.engine.runtime.Digest;
import dev.lastcall.engine.runtime.Programs;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns an artifact and a launch into a command line, with no shell between. */
record Invocation(Target target, @Nullable JavaApp app, Path work) {
  // A proxy would take the target's calls away from its dependencies on loopback.
  private static final Pattern PROXY = Pattern.compile("(?i)(http|https|all)_proxy");

  // The charset in which this JDK hands text to a new process.
  private static final Charset NATIVE =
      Runtime.version().feature() < 18
          ? Charset.defaultCharset()
          : Charset.forName(System.getProperty("sun.jnu.encoding"));

  static Map<String, String> inherited() {
    return Map.copyOf(inheriting().environment());
  }

  ProcessBuilder main(TargetProcess.Launch launch) {
    List<String> words = new ArrayList<>(launch.command());
    Map<String, String> env = new LinkedHashMap<>(launch.env());
    if (app != null) {
      Path home = JavaHomes.toRun(app, target.java());
      words.addAll(app.command(home.resolve("bin/java").toString(), app.main().toString()));
      if (app.isScript()) {
        env.put("JAVA_HOME", home.toString());
      }
    }
    words.addAll(launch.args());
    String missing =
        (app == null ? "target.command" : "The start script")
            + " names %s, which is not an executable file in %s or on PATH.";
    return of(words, env)
        .orElseThrow(() -> new SetupException(missing.formatted(words.get(0), folder())));
  }

  /** A command in the target's folder and environment, or empty if there is no such program. */
  Optional<ProcessBuilder> of(List<String> words, Map<String, String> env) {
    words.forEach(word -> requirePassable("An argument", word));
    env.forEach((name, value) -> requirePassable("The variable " + name, name + value));
    ProcessBuilder builder = inheriting().directory(folder().toFile());
    builder.environment().putAll(env);
    return Programs.find(words.get(0), builder.environment(), folder())
        .map(
            program ->
                builder.command(
                    Stream.concat(Stream.of(program.toString()), words.stream().skip(1)).toList()));
  }

  String digest() {
    if (app != null) {
      return app.digest();
    }
    Digest digest = new Digest();
    if (target.artifact() instanceof Artifact.Command command) {
      command.words().forEach(digest::add);
      Stream.concat(command.words().stream(), target.args().stream())
          .flatMap(this::fileNamed)
          .forEach(digest::add);
    }
    return digest.finish();
  }

  private Stream<Path> fileNamed(String word) {
    try {
      return Stream.of(folder().resolve(word)).filter(Files::isRegularFile);
    } catch (InvalidPathException e) {
      return Stream.empty();
    }
  }

  Path folder() {
    return target.artifact() instanceof Artifact.Command command
        ? command.folder().toAbsolutePath()
        : work;
  }

  private static ProcessBuilder inheriting() {
    ProcessBuilder builder = new ProcessBuilder();
    builder.environment().keySet().removeIf(PROXY.asMatchPredicate());
    return builder;
  }

  private static void requirePassable(String what, String text) {
    if (text.indexOf('\0') >= 0) {
      throw new SetupException(
          what + " of the target holds a NUL character, which no process can take.");
    }
    if (!NATIVE.newEncoder().canEncode(text)) {
      throw new SetupException(
          what
              + " of the target holds characters that Java cannot pass to a process in "
              + NATIVE
              + ". Run Lastcall with LC_ALL=C.UTF-8.");
    }
  }
}
