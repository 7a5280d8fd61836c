package dev.lastcall.files.write;

import static java.util.Objects.requireNonNull;

import dev.lastcall.files.read.ArrivalsFile;
import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.recordings.ReplayKeys;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The scenario file being written, and the files that go beside it. */
final class Destination {
  private final Path file;
  private final Path folder;
  private final long seed;
  private final Map<Path, Phase.Replay> replays = new LinkedHashMap<>();

  Destination(Path file, long seed) {
    this.seed = seed;
    this.file = file.toAbsolutePath().normalize();
    this.folder = requireNonNull(this.file.getParent());
  }

  String stem() {
    return ScenarioFiles.stem(file);
  }

  String relative(Path path) {
    return YamlText.path(path, folder);
  }

  /** The phase that plays these arrivals. */
  Entries phase(Phase.Replay replay) {
    if (isBeside(replay)) {
      return Entries.of("replay", replay.source())
          .unless(1.0, "scale", replay.scale(), Spelled::number)
          .unless(1.0, "speed", replay.speed(), Spelled::number);
    }
    String name = stem() + ".arrivals-" + (replays.size() + 1) + ".json";
    replays.put(folder.resolve(name), replay);
    return Entries.of("arrivals", name);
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

  void save(String yaml) {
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
