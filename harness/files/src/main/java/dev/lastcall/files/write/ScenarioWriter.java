package dev.lastcall.files.write;

import dev.lastcall.files.keys.Destination;
import dev.lastcall.files.keys.ScenarioForm;
import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.files.yaml.YamlText;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** Writes scenarios as short YAML files, with relative paths and without the defaults. */
public final class ScenarioWriter {
  private ScenarioWriter() {}

  /**
   * Writes or replaces a file that reads back as this scenario. A replayed phase names its
   * recording if that is beside the file and plays the same; otherwise its arrivals go into a new
   * file there, whose name starts with the same stem.
   *
   * @throws SetupException if the scenario holds what only Java can state, or the file cannot be
   *     written
   */
  public static void write(Scenario scenario, Path file) {
    write(scenario, file, "", document -> {});
  }

  /** As {@link #write(Scenario, Path)}, under a comment and with changes to the file's map. */
  public static void write(
      Scenario scenario, Path file, String comment, Consumer<Map<String, Object>> edit) {
    ScenarioRules.require(scenario);
    Destination to = new Destination(file, ScenarioFiles.stem(file), scenario.seed());
    Map<String, Object> document = ScenarioForm.FILE.document(scenario, to);
    edit.accept(document);
    to.save(comment + YamlText.of(document));
  }
}
