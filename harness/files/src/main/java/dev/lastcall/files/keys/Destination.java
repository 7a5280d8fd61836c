package dev.lastcall.files.keys;

import static java.util.Objects.requireNonNull;

import dev.lastcall.files.yaml.YamlText;
import dev.lastcall.recordings.ReplayKeys;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The scenario file being written, and the files that go beside it. */
public final class Destination {
  private final Path file;
  private final Path folder;
  private final String stem;
  private final long seed;
  private final Map<Path, Phase.Replay> replays = new LinkedHashMap<>();

  public Destination(Path file, String stem, long seed) {
    this.stem = stem;
    this.seed = seed;
    this.file = file.toAbsolutePath().normalize();
    this.folder = requireNonNull(this.file.getParent());
  }

  String stem() {
    return stem;
  }

  String relative(Path path) {
    return YamlText.path(path, folder);
  }

  /** The phase that plays these arrivals. */
  Map<String, Object> phase(Phase.Replay replay) {
    if (isBeside(replay)) {
      return replay(replay.source(), replay.scale(), replay.speed());
    }
    String name = stem() + ".arrivals-" + (replays.size() + 1) + ".json";
    replays.put(folder.resolve(name), replay);
    return Map.of("arrivals", name);
  }

  /** The phase that plays the recording of this name. */
  public static Map<String, Object> replay(String name, double scale, double speed) {
    Map<String, Object> phase = new LinkedHashMap<>(Map.of("replay", name));
    phase.put("scale", Spelled.number(scale));
    phase.put("speed", Spelled.number(speed));
    List.of("scale", "speed").forEach(factor -> phase.remove(factor, "1"));
    return phase;
  }

  private boolean isBeside(Phase.Replay replay) {
    try {
      Map<String, String> options =
          Map.of("scale", Spelled.number(replay.scale()), "speed", Spelled.number(replay.speed()));
      return ScenarioRules.isFolderName(replay.source())
          && Files.isRegularFile(folder.resolve(replay.source()))
          && ReplayKeys.phase(folder.resolve(replay.source()), options, seed).equals(replay);
    } catch (SetupException needsMoreOptions) {
      return false;
    }
  }

  public void save(String yaml) {
    try {
      Files.createDirectories(folder);
      for (Map.Entry<Path, Phase.Replay> replay : replays.entrySet()) {
        ArrivalsFile.write(replay.getValue(), replay.getKey());
      }
      Files.writeString(file, yaml);
    } catch (IOException e) {
      throw new SetupException(file + " cannot be written: " + e, e);
    }
  }
}
