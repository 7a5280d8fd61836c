package dev.lastcall.files.compose;

import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.Credentials;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what must be kept out of everything that a run shows or saves. */
final class ComposeSecrets {
  private static final Pattern SETTINGS_FILE =
      Pattern.compile("(?!package).*\\.(ya?ml|properties|json|conf|cnf|toml|ini|env)");
  private static final int LARGEST_SETTINGS = 1 << 16;

  final Set<String> certain = new LinkedHashSet<>();
  final Set<String> unwritten = new LinkedHashSet<>();

  ComposeSecrets(List<ComposeService> services, ComposeSources sources) {
    List<String> texts = new ArrayList<>();
    for (ComposeService service : services) {
      Map<String, String> env = service.program().env();
      Map<String, String> args =
          service.source() instanceof ComposeService.Built built ? built.args() : Map.of();
      Stream.of(env, args).forEach(all -> all.forEach(this::setting));
      Stream.of(env, args)
          .flatMap(all -> all.values().stream())
          .filter(value -> !sources.spellsOut(value))
          .forEach(unwritten::add);
      Stream.of(
              service.program().entrypoint(), service.program().command(), service.health().test())
          .filter(Objects::nonNull)
          .forEach(words -> certain.addAll(Credentials.inWords(words)));
      env.forEach(
          (name, path) -> {
            if (name.endsWith("_FILE")) {
              fileAt(service, path).ifPresent(it -> setting(name.replaceFirst("_FILE$", ""), it));
            }
          });
      for (ComposeService.Mount mount : service.mounts()) {
        if (mount instanceof ComposeService.Mount.Copy copy) {
          settingsFiles(copy.from())
              .forEach(file -> certain.addAll(Credentials.inText(ComposeSources.text(file))));
        }
        if (mount.path().startsWith("/run/secrets/")
            || mount instanceof ComposeService.Mount.Text) {
          fileAt(service, mount.path())
              .filter(it -> !sources.spellsOut(it))
              .ifPresent(unwritten::add);
        }
      }
      settings(service).forEach(texts::add);
    }
    // A variable may be only a part of a setting, as a password is of a URL.
    sources
        .usedVariables()
        .forEach(
            (name, value) -> {
              if (!sources.spellsOut(value) && texts.stream().anyMatch(it -> it.contains(value))) {
                unwritten.add(value);
                setting(name, value);
              }
            });
    // These are no secrets, and hiding them would garble every message. A switch such as
    // MYSQL_RANDOM_ROOT_PASSWORD is set to 1.
    certain.removeAll(Set.of("0", "1"));
    for (ComposeService service : services) {
      certain.remove(service.name());
      unwritten.remove(service.name());
    }
  }

  /** The file, or those directly in the folder, that hold settings. */
  private static Stream<Path> settingsFiles(Path mounted) {
    File[] inside = mounted.toFile().listFiles();
    return (inside == null ? Stream.of(mounted.toFile()) : Stream.of(inside))
        .filter(
            file ->
                file.isFile()
                    && file.canRead()
                    && file.length() <= LARGEST_SETTINGS
                    && SETTINGS_FILE.matcher(file.getName()).matches())
        .map(File::toPath);
  }

  private void setting(String name, String value) {
    certain.addAll(Credentials.inSetting(name, value));
  }

  /** Every text that a service's programs are given. */
  static Stream<String> settings(ComposeService service) {
    ComposeService.Program program = service.program();
    return Stream.of(
            program.env().values().stream(),
            program.command().stream(),
            Stream.ofNullable(program.entrypoint()).flatMap(List::stream),
            service.health().test().stream(),
            service.source() instanceof ComposeService.Built built
                ? built.args().values().stream()
                : Stream.<String>empty(),
            service.mounts().stream()
                .filter(ComposeService.Mount.Text.class::isInstance)
                .map(text -> ((ComposeService.Mount.Text) text).content()))
        .flatMap(each -> each);
  }

  /** The content of a file that the service is given, without the line break at its end. */
  static Optional<String> fileAt(ComposeService service, String path) {
    for (ComposeService.Mount mount : service.mounts()) {
      if (mount instanceof ComposeService.Mount.Text text && mount.path().equals(path)) {
        return Optional.of(text.content().replaceFirst("\n+$", ""));
      }
      if (mount instanceof ComposeService.Mount.Copy copy
          && (path + "/").startsWith(copy.path() + "/")) {
        Path file = Path.of(copy.from() + path.substring(copy.path().length()));
        if (Files.isRegularFile(file)) {
          return Optional.of(ComposeSources.text(file).replaceFirst("\n+$", ""));
        }
      }
    }
    return Optional.empty();
  }
}
