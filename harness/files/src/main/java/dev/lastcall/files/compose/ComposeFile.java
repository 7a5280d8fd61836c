package dev.lastcall.files.compose;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The services of one or more Compose files, as Compose itself resolves them. */
public final class ComposeFile {
  static final List<String> EVERY_PROFILE = List.of("*");

  final ComposeNode model;
  final NotHonored notHonored = new NotHonored();
  final Map<String, ComposeService> services = new LinkedHashMap<>();

  ComposeFile(ComposeSources sources, JsonNode resolved) {
    model = new ComposeNode(resolved);
    model
        .at("services")
        .entries()
        .forEach(
            (name, service) ->
                services.put(
                    name, new ServiceReader(name, service, model, sources, notHonored).read()));
  }

  /** Throws a {@link SetupException} unless Compose is installed. */
  public static void requireCompose() {
    var unused = ComposeProgram.installed();
  }

  static ComposeFile read(ComposeSources sources, List<String> profiles) {
    return new ComposeFile(sources, ComposeProgram.installed().config(sources, profiles));
  }

  /**
   * The services of a file, in every profile, in order of name. Their settings may hold secrets.
   *
   * @throws SetupException if Compose is not installed, or refuses the file
   */
  public static List<ComposeService> services(Path file) {
    var sources = new ComposeSources(List.of(file), List.of());
    return List.copyOf(read(sources, EVERY_PROFILE).services.values());
  }
}
