package dev.lastcall.cli.init;

import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the configuration file that a Dropwizard service is started with. */
record DropwizardFile(Deployment deployment, Contents contents, Block target) {
  private static final Pattern SERVER = Pattern.compile("(?m)^(server|database):");

  Optional<Path> choose(@Nullable String named) {
    List<Path> all =
        Stream.concat(
                contents.files(".*").stream(), BuiltService.children(deployment.project()).stream())
            .filter(file -> Documents.name(file).matches(".*\\.ya?ml"))
            .filter(DropwizardFile::isConfiguration)
            .toList();
    if (deployment.kind() != Deployment.Kind.JAR) {
      String command = named == null ? String.join(" ", deployment.command()) : named;
      return all.stream().filter(file -> command.contains(Documents.name(file))).findFirst();
    }
    List<String> names = all.stream().map(DropwizardFile::argument).toList();
    Optional<Path> chosen =
        all.stream().filter(file -> named == null || argument(file).equals(named)).findFirst();
    if (named != null && Files.isRegularFile(Path.of(named))) {
      chosen = Optional.of(Path.of(named));
    } else if (named != null && chosen.isEmpty()) {
      throw new SetupException(
          "--config: there is no " + Spelling.quote(named) + ". " + Spelling.advice(named, names));
    } else if (named == null && all.size() != 1) {
      target.todo(
          all.isEmpty()
              ? "No configuration file was found. Run init again with --config FILE."
              : "Check the configuration file. init --config takes one of "
                  + String.join(", ", names)
                  + ".");
    }
    List<String> args =
        Stream.concat(
                Stream.of("server"),
                chosen.stream().map(DropwizardFile::argument).map(Placeholders::escape))
            .toList();
    boolean onDisk = chosen.filter(DropwizardFile::isOnDisk).isPresent();
    if (onDisk) {
      target.todo("Run with --runtime process, since a container does not have this file.");
    }
    target.put("args", args, chosen.isEmpty() || onDisk ? "" : "a file in the jar");
    return chosen;
  }

  private static boolean isConfiguration(Path file) {
    try {
      return SERVER.matcher(Documents.text(file)).find();
    } catch (SetupException unreadable) {
      return false;
    }
  }

  private static boolean isOnDisk(Path file) {
    return file.getFileSystem().equals(java.nio.file.FileSystems.getDefault());
  }

  private static String argument(Path file) {
    return isOnDisk(file)
        ? file.toAbsolutePath().normalize().toString()
        : file.toString().substring(1);
  }
}
