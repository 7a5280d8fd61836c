package dev.lastcall.engine.run;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SecretNames;
import dev.lastcall.scenario.Stop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes the command that repeats a run. */
final class Repeat {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=@%+,-]+");

  /** The scenario's file, with options for what the caller changed after reading it. */
  static String command(Scenario scenario, String runtime) {
    Path file = scenario.file();
    if (file == null) {
      return "mvn verify";
    }
    Path here = Path.of("").toAbsolutePath();
    Path absolute = file.toAbsolutePath().normalize();
    Path shown = absolute.startsWith(here) ? here.relativize(absolute) : absolute;
    List<String> words =
        new ArrayList<>(List.of("lastcall", "run", shown.toString(), "--runtime", runtime));
    Scenario written = ScenarioReader.read(file);
    for (var variable : scenario.target().env().entrySet()) {
      String name = variable.getKey();
      if (!variable.getValue().equals(written.target().env().get(name))) {
        words.addAll(List.of("--env", name + "=" + withoutSecret(name, variable.getValue())));
      }
    }
    Stop stop = scenario.stop();
    if (stop != null && stop.aim() != null && stop.aim().calm()) {
      String workload =
          written.workloads().size() > 1 ? scenario.workloads().get(0).name() + "/" : "";
      words.addAll(List.of("--aim", workload + stop.aim().step().spelled()));
      if (stop.aim().limit() != null) {
        words.addAll(List.of("--hold", stop.aim().limit().toMillis() + "ms"));
      }
    } else if (stop != null && stop.at() != null && !stop.equals(written.stop())) {
      words.addAll(List.of("--stop-at", stop.at().toMillis() + "ms"));
    }
    return words.stream().map(Repeat::quoted).collect(Collectors.joining(" "));
  }

  /** A secret is asked of the caller's environment, so that the command still runs. */
  private static String withoutSecret(String name, String value) {
    return SecretNames.holdsSecret(name, value) && !value.contains("${") && name.matches("\\w+")
        ? "${env:" + name + "}"
        : value;
  }

  private static String quoted(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
