package dev.lastcall.files.incident;

import static java.util.Objects.requireNonNull;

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
  private boolean kept;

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
    kept = true;
    return List.copyOf(made);
  }

  @Override
  public void close() throws IOException {
    for (Path file : kept ? List.<Path>of() : made) {
      Files.deleteIfExists(file);
    }
  }
}
