package dev.lastcall.cli;

import dev.lastcall.cli.init.Starter;
import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.files.read.ScenarioSchema;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description =
        "Reads a service and writes a scenario for it, and the schema that editors complete that"
            + " from.")
final class InitCommand extends Subcommand {

  @Parameters(
      arity = "0..1",
      paramLabel = "SERVICE",
      description =
          "A jar, a Quarkus folder, a Gradle distribution, an image, a Compose file or a manifest."
              + " Default: what was built in target/ or build/.")
  private @Nullable String source;

  @Option(
      names = "--service",
      paramLabel = "NAME",
      description = "The target, in a Compose file or a manifest that has several.")
  private @Nullable String service;

  @Option(
      names = "--profile",
      paramLabel = "NAMES",
      description = "The profiles of Spring Boot, Quarkus or Micronaut to read and to run with.")
  private @Nullable String profile;

  @Option(names = "--config", paramLabel = "FILE", description = "Dropwizard's configuration file.")
  private @Nullable String config;

  @Option(
      names = "--openapi",
      paramLabel = "FILE",
      description = "The API's description. Default: the one in the service or its project.")
  private @Nullable Path openApi;

  @Option(
      names = "--operation",
      paramLabel = "OPERATION",
      description = "The request to submit, as 'POST /orders' or by its operationId.")
  private @Nullable String operation;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The file to write, which must not exist. Default: ${DEFAULT-VALUE}.")
  private Path out = Path.of("lastcall.yaml");

  @Override
  public Integer call() {
    Path folder = out.toAbsolutePath().normalize().resolveSibling("");
    if (!String.valueOf(out.getFileName()).matches("(?i).+\\.ya?ml")
        || !ScenarioRules.isFolderName(ScenarioFiles.stem(out))) {
      throw new SetupException(
          "--out must name a .yaml file whose stem can name a folder, such as shutdown.yaml.");
    }
    String text =
        Starter.text(
            new Starter.Choices(source, service, profile, config, openApi, operation),
            Path.of(""),
            folder);
    try {
      Files.createDirectories(folder);
      Files.writeString(out, text, StandardOpenOption.CREATE_NEW);
      Path schema = folder.resolve(ScenarioSchema.FILE_NAME);
      if (Files.notExists(schema, LinkOption.NOFOLLOW_LINKS)) {
        Files.writeString(schema, ScenarioSchema.text(), StandardOpenOption.CREATE_NEW);
      }
    } catch (FileAlreadyExistsException e) {
      throw new SetupException(
          e.getFile() + " already exists and is left as it is. Name another file with --out.", e);
    } catch (IOException e) {
      throw new SetupException(out + " cannot be written: " + e, e);
    }
    out()
        .println(
            "Wrote "
                + out
                + ". Settle these lines, which are marked TODO, then give it to `lastcall run`:");
    Starter.todos(text).forEach(todo -> out().println("  " + out + ":" + todo));
    return ExitCode.PASS;
  }
}
