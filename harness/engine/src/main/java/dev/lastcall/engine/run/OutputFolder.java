package dev.lastcall.engine.run;

import dev.lastcall.engine.runtime.FolderLock;
import dev.lastcall.report.OutputFiles;
import dev.lastcall.report.SuiteIndex;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The folder that one call saves its runs in. No other call can use it meanwhile, and its index
 * never shows a verdict that this call has replaced or has not reached.
 */
public final class OutputFolder implements AutoCloseable {
  private final Path path;
  private final Set<OutputFiles> files;
  private final FolderLock lock;
  private final List<Path> runs = new ArrayList<>();
  private boolean finished;

  private OutputFolder(Path path, Set<OutputFiles> files, FolderLock lock) {
    this.path = path;
    this.files = files;
    this.lock = lock;
  }

  /**
   * Takes a folder for this call, and changes no file in it yet.
   *
   * @param runs the run folders below it that the call may write, as far as they are known
   * @param written what the call writes into the folder itself
   * @throws SetupException if it is in use, or something of the user's is in the way
   */
  public static OutputFolder claim(Path path, List<Path> runs, OutputFiles... written) {
    Set<OutputFiles> files = EnumSet.noneOf(OutputFiles.class);
    files.addAll(List.of(written));
    // An earlier index must follow the runs that it lists. A run's own summary is no index.
    if (OutputFiles.INDEX.areIn(path) && !OutputFiles.EVIDENCE.areIn(path)) {
      files.add(OutputFiles.INDEX);
    }
    RunFolders.requireUnused(path);
    files.forEach(group -> group.requireFreeIn(path));
    runs.forEach(run -> requireFree(path, run, files));
    return new OutputFolder(path, files, RunFolders.lock(path));
  }

  private static void requireFree(Path out, Path run, Set<OutputFiles> files) {
    Path below = out.relativize(run);
    String top = below.getName(0).toString();
    if (files.stream().flatMap(group -> group.names().stream()).anyMatch(top::equalsIgnoreCase)) {
      throw new SetupException(
          "A scenario cannot be named \"" + top + "\", since Lastcall writes a file of that name.");
    }
    Path step = out;
    for (Path name : below) {
      step = step.resolve(name);
      if (Files.exists(step, LinkOption.NOFOLLOW_LINKS)
          && !Files.isDirectory(step, LinkOption.NOFOLLOW_LINKS)) {
        throw OutputFiles.inTheWay(step);
      }
    }
    RunFolders.requireFree(run);
  }

  public Path path() {
    return path;
  }

  /** Announces runs, and removes the earlier ones in their folders with all that speaks of them. */
  public synchronized void begin(List<Path> more) {
    more.forEach(run -> requireFree(path, run, files));
    Disks.requireRoom(path);
    // This call's own index stays, since a run that ends just now looks for it to link back.
    files.stream()
        .filter(group -> group != OutputFiles.INDEX || runs.isEmpty())
        .forEach(group -> group.removeFrom(path));
    more.stream().filter(Files::isDirectory).forEach(run -> RunFolders.prepare(run).close());
    runs.addAll(more);
    writeIndex();
  }

  /** Says that the call has made all its runs. Without this, the index never says PASS. */
  public synchronized void finish() {
    finished = true;
    writeIndex();
  }

  @Override
  public synchronized void close() {
    try (lock) {
      if (!finished) {
        writeIndex();
      }
    }
  }

  private void writeIndex() {
    if (files.contains(OutputFiles.INDEX) && !runs.isEmpty()) {
      SuiteIndex.write(path, runs, finished);
    }
  }
}
