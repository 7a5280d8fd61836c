package dev.lastcall.files.read;

import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds scenario files. */
public final class ScenarioFiles {
  private static final Pattern YAML = Pattern.compile("[^.].*\\.ya?ml", Pattern.CASE_INSENSITIVE);
  private static final Pattern API_VERSION = Pattern.compile("(?m)^[ {]*+[\"']?apiVersion[\"']?:");
  private static final Pattern SERVICES = Pattern.compile("(?m)^(services|include):");
  private static final Pattern SCENARIO_KEY =
      Pattern.compile("(?m)^(target|submit|load|workloads):");

  private ScenarioFiles() {}

  /**
   * The named files, and the .yaml and .yml files directly in the named folders, sorted and each
   * once. Hidden files, Kubernetes manifests and Compose files in a folder are left out.
   *
   * @throws SetupException if a path does not exist, or a folder holds no scenario
   */
  public static List<Path> find(List<Path> filesOrFolders) {
    Map<Path, Path> found = new TreeMap<>();
    for (Path path : filesOrFolders) {
      if (!Files.exists(path)) {
        throw new SetupException(SourceFile.missing(path, "file or folder"));
      }
      List<Path> files = Files.isDirectory(path) ? inFolder(path) : List.of(path);
      files.forEach(file -> found.putIfAbsent(file.toAbsolutePath().normalize(), file));
    }
    return List.copyOf(found.values());
  }

  /** The name of a scenario that states none: its file's, less the extension. */
  public static String stem(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
  }

  /** By its text, as a Helm template is a manifest too and is not YAML. */
  static boolean isManifest(SourceFile file) {
    return API_VERSION.matcher(file.text()).find() && !SCENARIO_KEY.matcher(file.text()).find();
  }

  static boolean isCompose(SourceFile file) {
    return SERVICES.matcher(file.text()).find() && !SCENARIO_KEY.matcher(file.text()).find();
  }

  private static List<Path> inFolder(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      List<Path> files =
          entries
              .filter(file -> YAML.matcher(String.valueOf(file.getFileName())).matches())
              .filter(file -> !Files.isDirectory(file) && !isOfAnotherKind(file))
              .toList();
      if (files.isEmpty()) {
        throw new SetupException(
            folder + " holds no scenario: no .yaml or .yml file directly in it is one.");
      }
      return files;
    } catch (IOException e) {
      throw new SetupException(folder + " cannot be read: " + e, e);
    }
  }

  private static boolean isOfAnotherKind(Path file) {
    try {
      SourceFile source = SourceFile.read(file);
      return isManifest(source) || isCompose(source);
    } catch (SetupException unreadable) {
      // It stays in the list, so that reading it reports the fault.
      return false;
    }
  }
}
