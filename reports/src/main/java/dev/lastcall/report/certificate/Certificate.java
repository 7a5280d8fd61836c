package dev.lastcall.report.certificate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.report.OutputFiles;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Template;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.verdict.NotChecked;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a set of passing runs tested.
 *
 * @param version of the Lastcall that made the runs
 * @param runs how many each scenario had
 */
public record Certificate(
    String version,
    String runtime,
    Instant issued,
    long seed,
    int runs,
    List<CertifiedScenario> scenarios) {

  /** The page's name in the output folder. */
  public static final String PAGE = "certificate.html";

  private static final String JSON = "certificate.json";

  /** Writes {@code certificate.json} and {@code certificate.html}: both, or neither. */
  public void write(Path folder) {
    try {
      Template.write(folder.resolve(PAGE), PAGE, new CertificatePage(this));
      Json.write(folder.resolve(JSON), CertificateJson.of(this));
    } catch (RuntimeException e) {
      OutputFiles.CERTIFICATE.removeFrom(folder);
      throw e;
    }
  }

  /**
   * The run folders that the certificate in a folder lists. A merge leaves them with their shards.
   *
   * @throws SetupException if it cannot be read
   */
  public static List<Path> runsIn(Path folder) {
    Path file = folder.resolve(JSON);
    try {
      List<Path> runs = new ArrayList<>();
      for (JsonNode scenario : Json.read(file).required("scenarios")) {
        scenario
            .required("runs")
            .forEach(it -> runs.add(folder.resolve(it.required("folder").asText())));
        scenario
            .path("steps")
            .forEach(it -> runs.add(folder.resolve(it.required("folder").asText())));
      }
      return runs;
    } catch (IOException | IllegalArgumentException e) {
      throw new SetupException(Text.line(file + " is missing or damaged. Copy it again."), e);
    }
  }

  /** The exit times and margins of all the scenarios' runs together. */
  public Optional<Exits> exits() {
    return Exits.of(allRuns());
  }

  TaskCounts tasks() {
    return TaskCounts.of(allRuns());
  }

  List<CertifiedRun> allRuns() {
    return scenarios.stream().flatMap(scenario -> scenario.runs().stream()).toList();
  }

  /** The ids of what some run did not check. */
  public List<String> notChecked() {
    return scenarios.stream()
        .flatMap(scenario -> scenario.notChecked().stream())
        .map(NotChecked::id)
        .distinct()
        .toList();
  }

  /** What no number of runs can show. */
  List<String> limits() {
    return List.of(
        "The runs say nothing of another build, configuration, load, fault or machine.",
        "A check that was not on has proved nothing.",
        "Clean runs make a race less likely. They do not prove that there is none.");
  }
}
