package dev.lastcall.report;

import dev.lastcall.report.write.WholeFile;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Every name that Lastcall writes into a folder. It changes only files that it wrote itself. */
public enum OutputFiles {
  EVIDENCE(HistoryFile.NAME, "target.log", OutputFiles.HARNESS_LOG),
  REPORTS(JsonReport.NAME, "report.html", "junit.xml", "summary.md"),
  INDEX("index.html", "summary.md"),
  SHARD("shard.json"),
  CERTIFICATE("certificate.json", "certificate.html");

  /** Lastcall's log of itself, which is written only if there is something to say. */
  public static final String HARNESS_LOG = "harness.log";

  @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
  private final List<String> names;

  OutputFiles(String... names) {
    this.names = List.of(names);
  }

  public List<String> names() {
    return names;
  }

  /** Whether Lastcall has written any of these files into the folder. */
  public boolean areIn(Path folder) {
    return names.stream().map(folder::resolve).anyMatch(Authorship::isLastcalls);
  }

  /** Refuses a folder in which one of these names is taken by something of the user's. */
  public void requireFreeIn(Path folder) {
    for (String name : names) {
      Path file = folder.resolve(name);
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !Authorship.isLastcalls(file)) {
        throw inTheWay(file);
      }
    }
  }

  /** Removes those of these files that Lastcall wrote, and any that a killed one left half done. */
  public void removeFrom(Path folder) {
    names.stream().map(folder::resolve).filter(Authorship::isLastcalls).forEach(WholeFile::delete);
    WholeFile.deleteDrafts(folder, names);
  }

  /** The refusal of a path that Lastcall needs and must not change. */
  public static SetupException inTheWay(Path path) {
    return new SetupException(
        path
            + " is in the way: Lastcall did not write it, or it has been changed since. Move it, or"
            + " use another folder.");
  }
}
