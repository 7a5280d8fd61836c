package dev.lastcall.files.incident;

import static java.util.Objects.requireNonNull;

import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Files that are all written or all removed again, and that never replace one that exists. */
final class NewFiles implements AutoCloseable {
  private final List<Path> made = new ArrayList<>();
  private final Path scenario;

  NewFiles(Path scenario) {
    this.scenario = scenario;
  }

  /** Writes a file beside the scenario, and returns its name. */
  String beside(String ending, CharSequence text) throws IOException {
    String name = ScenarioFiles.stem(scenario) + "." + ending;
    write(scenario.resolveSibling(name), text);
    return name;
  }

  void write(Path file, CharSequence text) throws IOException {
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    try {
      made.add(Files.createFile(file));
    } catch (FileAlreadyExistsException e) {
      throw new SetupException(
          file + " exists already. Remove it, or choose another name with --out.", e);
    }
    Files.writeString(file, text);
  }

  List<Path> keep() {
    List<Path> kept = List.copyOf(made);
    made.clear();
    return kept;
  }

  @Override
  public void close() throws IOException {
    for (Path file : made) {
      Files.deleteIfExists(file);
    }
  }
}
