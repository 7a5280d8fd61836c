package dev.lastcall.engine.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lastcall.engine.certify.PlannedRuns;
import dev.lastcall.engine.run.RunFolders;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.OutputFiles;
import dev.lastcall.report.certificate.Certificate;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the runs that a folder stands for. */
final class SavedRuns {
  /** How the folder of a certification's aimed run is named. */
  private static final String AIMED = "aimed-";

  // As deep as Lastcall puts a run: certification/NAME/run-001.
  private static final int DEPTH = 3;

  final Set<Path> folders = new TreeSet<>();

  /** Why runs are missing. */
  final List<String> gaps = new ArrayList<>();

  private final Set<Integer> shardsFound = new HashSet<>();
  private int shards;

  SavedRuns(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw refusal(folder, "is not a folder");
    }
    add(folder, DEPTH);
    if (folders.isEmpty()) {
      throw refusal(folder, "holds no run");
    }
    if (shardsFound.size() < shards) {
      gaps.add(
          "%s holds %s of %s shards. Name the merged folder, or one that holds them all."
              .formatted(folder, shardsFound.size(), shards));
    }
  }

  /** A run that left only its log counts too, so that it is refused and not passed over. */
  static boolean isRun(Path folder) {
    return Files.exists(folder.resolve(HistoryFile.NAME)) || OutputFiles.EVIDENCE.areIn(folder);
  }

  /** Whether it is one of a certification's aimed runs. One that is named by itself is not. */
  boolean isAimed(Path run, String scenario) {
    String name = String.valueOf(run.getFileName());
    return folders.size() > 1 && name.startsWith(AIMED) && !name.equals(scenario);
  }

  private void add(Path folder, int depth) {
    RunFolders.requireUnused(folder);
    if (isRun(folder)) {
      folders.add(real(folder));
      return;
    }
    Optional<PlannedRuns> planned = PlannedRuns.in(folder);
    if (OutputFiles.CERTIFICATE.areIn(folder)) {
      addCertified(Certificate.runsIn(folder), folder);
    } else if (planned.isPresent()) {
      shards = Math.max(shards, planned.get().shards());
      shardsFound.add(planned.get().shard());
      addCertified(planned.get().folders(), folder);
    } else if (depth > 0) {
      if (isUnfinished(folder)) {
        gaps.add("The call that wrote " + folder + " did not make all its runs.");
      }
      subfolders(folder).forEach(below -> add(below, depth - 1));
    }
  }

  private void addCertified(List<Path> runs, Path folder) {
    for (Path run : runs) {
      if (!Files.isDirectory(run)) {
        throw new SetupException(
            Text.line("%s lists the run %s, which is missing.".formatted(folder, run.normalize()))
                + " Keep a certification's folders together, and a merged one with its shards.");
      }
      folders.add(real(run));
    }
  }

  /** An index names every run of its call, and gives no report for one that was never made. */
  private static boolean isUnfinished(Path folder) {
    try (Stream<String> lines = Files.lines(folder.resolve("summary.md"), ISO_8859_1)) {
      return lines.anyMatch(it -> it.startsWith("## UNFINISHED") || it.startsWith("- **NO REPORT"));
    } catch (IOException | UncheckedIOException noIndex) {
      return false;
    }
  }

  private static List<Path> subfolders(Path folder) {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
          .filter(entry -> !String.valueOf(entry.getFileName()).startsWith("."))
          .toList();
    } catch (IOException e) {
      throw new SetupException(Text.line("Cannot read " + folder + ": " + e), e);
    }
  }

  private static Path real(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      throw new SetupException(Text.line("Cannot read " + folder + ": " + e), e);
    }
  }

  private static SetupException refusal(Path folder, String why) {
    return new SetupException(
        Text.line(folder + " " + why)
            + ". Name a run's folder, or the --out folder of `lastcall run` or `lastcall certify`."
            + " For a merge that was withheld, name a folder that holds its shards.");
  }
}
