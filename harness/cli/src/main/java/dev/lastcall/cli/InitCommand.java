package dev.lastcall.cli;

import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.files.read.ScenarioSchema;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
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
        "Writes a starter scenario for a jar or an image, and the schema that editors complete it"
            + " from.")
final class InitCommand extends Subcommand {

  @Parameters(
      arity = "0..1",
      paramLabel = "JAR_OR_IMAGE",
      description = "The service. Default: the one executable jar in target/ or build/libs/.")
  private @Nullable String service;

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
    String text = starter(folder);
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
    String next = "Fit submit and outcomes to your service, then give it to `lastcall run`.";
    out().println("Wrote " + out + ". " + next);
    return ExitCode.PASS;
  }

  private String starter(Path folder) {
    if (service == null) {
      return Starter.forJar(ServiceJar.builtIn(Path.of("")), folder);
    }
    if (service.matches("(?i).*\\.[jw]ar") || Files.isRegularFile(Path.of(service))) {
      return Starter.forJar(ServiceJar.at(Path.of(service)), folder);
    }
    if (Files.isDirectory(Path.of(service)) && !service.contains(":")) {
      throw new SetupException(
          Spelling.quote(service)
              + " is a folder. Name the jar in it or, if you mean an image, add its tag.");
    }
    if (!ScenarioRules.isImageName(service)) {
      throw new SetupException(
          Spelling.quote(service)
              + " is neither a jar nor an image's name, such as shop/orders:1.4.");
    }
    return Starter.forImage(service);
  }
}
