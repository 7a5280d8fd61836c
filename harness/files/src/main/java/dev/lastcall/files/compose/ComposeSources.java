package dev.lastcall.files.compose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.scenario.Limits;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The files and variables that Compose reads. What the Compose files spell out is open to whoever
 * has them. Any other value came from a variable or an env file, and may be a secret.
 */
final class ComposeSources {
  private static final String HIDDEN = "[hidden]";
  private static final Pattern YAML_FILE = Pattern.compile("(?<![\\w./-])[\\w./-]+\\.ya?ml\\b");
  private static final Pattern USE = Pattern.compile("\\$\\{?(\\w+)");
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?m)^\\h*(?:export\\h+)?([\\w.-]+)\\h*[=:]\\h*"
              + "(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'|(.*?)(?:\\h+#.*|\\h*)$)");
  private static final Pattern QUOTED = Pattern.compile("(?<=\")(?:[^\"\\\\]++|\\\\.)++(?=\")");
  private static final Pattern ENV_FILE_LINE =
      Pattern.compile("(?s)(failed to \\w+ .*?line \\d+:).*");

  private final List<Path> named;
  private final List<Path> envFiles;
  private final Map<Path, String> texts = new LinkedHashMap<>();
  private final Map<String, String> variables = new HashMap<>();
  private final Set<String> used = new HashSet<>();

  ComposeSources(List<Path> named, List<Path> envFiles) {
    this.named = named.stream().map(file -> file.toAbsolutePath().normalize()).toList();
    this.envFiles = envFiles.stream().map(Path::toAbsolutePath).toList();
    this.named.forEach(this::follow);
    Path usual = folder().resolve(".env");
    (envFiles.isEmpty() && Files.isRegularFile(usual) ? List.of(usual) : envFiles)
        .forEach(this::readVariables);
    variables.putAll(System.getenv());
  }

  /** Compose does not tell which files it included or extended, so every YAML file named counts. */
  private void follow(Path file) {
    if (!texts.containsKey(file)) {
      String text = text(file);
      texts.put(file, text);
      USE.matcher(text).results().forEach(use -> used.add(use.group(1)));
      if (named.contains(file) || text.contains("services")) {
        YAML_FILE
            .matcher(text)
            .results()
            .map(name -> file.resolveSibling(name.group()).normalize())
            .filter(other -> Files.isRegularFile(other) && Files.isReadable(other))
            .filter(other -> text(other).matches("(?s)(.*\\W)?(services|include)\\W?:.*"))
            .forEach(this::follow);
      }
    }
  }

  private void readVariables(Path file) {
    String text = text(file);
    USE.matcher(text).results().forEach(use -> used.add(use.group(1)));
    for (Matcher line = ASSIGNMENT.matcher(text); line.find(); ) {
      int value = line.group(2) != null ? 2 : line.group(3) != null ? 3 : 4;
      variables.put(line.group(1), line.group(value));
    }
  }

  static String text(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new SetupException(SourceFile.missing(file, "file"));
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(Limits.FILE_MEGABYTES << 20), UTF_8).replace("\uFEFF", "");
    } catch (IOException e) {
      throw new SetupException(file + " cannot be read: " + e, e);
    }
  }

  List<Path> named() {
    return named;
  }

  List<Path> envFiles() {
    return envFiles;
  }

  List<Path> all() {
    return List.copyOf(texts.keySet());
  }

  Path folder() {
    return requireNonNull(named.get(0).getParent());
  }

  String title() {
    return named.stream()
        .map(it -> String.valueOf(it.getFileName()))
        .collect(Collectors.joining(" and "));
  }

  Optional<String> variable(String name) {
    return Optional.ofNullable(variables.get(name));
  }

  /** The variables that the files use, with their values. */
  Map<String, String> usedVariables() {
    Map<String, String> set = new HashMap<>(variables);
    set.keySet().retainAll(used);
    return set;
  }

  boolean spellsOut(String value) {
    return texts.values().stream().anyMatch(text -> text.contains(value));
  }

  /**
   * Compose's own error, which may quote a variable's value, a part of one or an env file's line.
   */
  String withoutValues(String error) {
    String shown =
        ENV_FILE_LINE
            .matcher(error)
            .replaceFirst("$1 it is not NAME=value, or a quote above it is not closed.");
    // The value that Compose cannot fill in follows its advice.
    shown = shown.replaceFirst("(?s)(with another \\$\\.).*", "$1").replaceAll("\\s*\\R\\s*", " ");
    shown =
        QUOTED
            .matcher(shown)
            .replaceAll(
                it -> spellsOut(it.group().strip()) || it.group().contains(" ") ? "$0" : HIDDEN);
    List<String> values = new ArrayList<>(usedVariables().values());
    // Compose splits a port or a volume at its colons before it complains.
    List.copyOf(values).forEach(value -> values.addAll(List.of(value.split(":", -1))));
    values.sort(Comparator.comparingInt(value -> -value.length()));
    for (String value : values) {
      shown = value.length() < 4 || spellsOut(value) ? shown : shown.replace(value, HIDDEN);
    }
    return shown;
  }
}
