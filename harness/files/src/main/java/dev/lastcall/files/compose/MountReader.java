package dev.lastcall.files.compose;

import dev.lastcall.scenario.ComposeService.Mount;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns a service's volumes, secrets and configs into things that touch nothing of the user's. */
record MountReader(ServiceReader reader) {
  /** Where servers keep their data. The user's own is neither test data nor safe to copy in use. */
  private static final Pattern DATA =
      Pattern.compile(
          "/var/lib/[^/]+(/data(/pgdata)?|/\\d+/docker)?|/data(/db)?|/bitnami(/[^/]+(/data)?)?"
              + "|/usr/share/\\w+search/data");

  List<Mount> mounts() {
    List<Mount> mounts = new ArrayList<>();
    ComposeNode service = reader.service();
    service.at("volumes").items().forEach(it -> volume(it).ifPresent(mounts::add));
    for (String tmpfs : service.at("tmpfs").words()) {
      String[] parts = tmpfs.split(":", 2);
      mounts.add(new Mount.InMemory(parts[0], parts.length > 1 ? parts[1] : ""));
    }
    service
        .at("secrets")
        .items()
        .forEach(it -> file("secrets", "/run/secrets/", it).ifPresent(mounts::add));
    service.at("configs").items().forEach(it -> file("configs", "/", it).ifPresent(mounts::add));
    return List.copyOf(mounts);
  }

  private Optional<Mount> volume(ComposeNode volume) {
    String path = volume.at("target").text().replaceFirst("(?<=.)/+$", "");
    String source = volume.at("source").text();
    return switch (volume.at("type").text()) {
      case "bind" ->
          bind(path, reader.sources().folder().resolve(source), volume.at("read_only").isTrue());
      case "tmpfs" -> {
        Long size = volume.at("tmpfs", "size").count();
        yield Optional.of(new Mount.InMemory(path, size == null ? "" : "size=" + size));
      }
      case "volume" -> {
        ComposeNode declared = reader.model().at("volumes", source);
        if (declared.at("external").isTrue() || declared.at("driver_opts").isSet()) {
          reader.leaveOut("the volume at " + path, "a new one stands in");
        }
        if (volume.at("volume", "subpath").isSet()) {
          reader.leaveOut("the subpath at " + path, "");
        }
        yield Optional.of(new Mount.Fresh(path, source.isEmpty() ? null : source));
      }
      default -> none(path, "its type is not supported");
    };
  }

  private Optional<Mount> bind(String path, Path source, boolean readOnly) {
    if (!belongsToProject(source)) {
      return none(path, "it is outside the project");
    }
    if (!Files.exists(source)
        || (!readOnly && Files.isDirectory(source) && DATA.matcher(path).matches())) {
      reader.leaveOut("the folder at " + path, "it starts empty");
      return Optional.of(new Mount.Fresh(path, null));
    }
    return Files.isDirectory(source) || Files.isRegularFile(source)
        ? Optional.of(new Mount.Copy(path, source, readOnly))
        : none(path, "it is not a file or a folder");
  }

  private Optional<Mount> file(String section, String usualFolder, ComposeNode use) {
    String name = use.at("source").text();
    String target = Objects.requireNonNullElse(use.at("target").textOrNull(), name);
    String path = target.startsWith("/") ? target : usualFolder + target;
    ComposeNode declared = reader.model().at(section, name);
    if (declared.at("file").isSet()) {
      Path file = reader.sources().folder().resolve(declared.at("file").text());
      return Files.exists(file) ? bind(path, file, true) : none(path, "its file is missing");
    }
    return Optional.ofNullable(declared.at("content").textOrNull())
        .or(() -> reader.sources().variable(declared.at("environment").text()))
        .<Mount>map(content -> new Mount.Text(path, content))
        .or(() -> none(path, "it is external, or its variable is not set"));
  }

  /** Not the engine's socket, the system's folders or the keys in the user's home. */
  private boolean belongsToProject(Path source) {
    Path project = reader.sources().folder();
    Path common = project;
    while (common != null && !source.normalize().startsWith(common)) {
      common = common.getParent();
    }
    return common != null
        && common.getParent() != null
        && (common.equals(project) || !Path.of(System.getProperty("user.home")).startsWith(common));
  }

  private Optional<Mount> none(String path, String why) {
    reader.leaveOut("the mount at " + path, why);
    return Optional.empty();
  }
}
