package dev.lastcall.engine.certify;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The runs that a certification made in a folder. Any others there are left from an earlier call.
 *
 * @param shard which part of the certification they are, from 1
 */
public record PlannedRuns(List<Path> folders, int shard, int shards) {

  /** Empty if no certification has ended in this folder. */
  public static Optional<PlannedRuns> in(Path folder) {
    if (!Files.isRegularFile(folder.resolve(Shard.FILE))) {
      return Optional.empty();
    }
    Shard shard = Shard.read(folder);
    return Optional.of(
        new PlannedRuns(
            Stream.concat(shard.runFolders().stream(), shard.aimedFolders().stream()).toList(),
            shard.options().shard(),
            shard.options().shards()));
  }
}
