package dev.lastcall.cli.init;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a service, and writes the text of its first scenario. */
public final class Starter {
  private static final String PROMISES =
      """
      #   capacity: 104  # the most tasks running and waiting at once
      #   drain: 5s      # how long a pool may keep working after intake has closed
      #   interrupt: 1s  # how long a task may take to end after shutdownNow()
      """;

  /**
   * What the user has said about the service. Each is null if it is left to be found.
   *
   * @param source a jar, a folder, an image's name, a Compose file or a manifest
   * @param service its name in a Compose file or a manifest
   * @param config Dropwizard's configuration file
   */
  public record Choices(
      @Nullable String source,
      @Nullable String service,
      @Nullable String profile,
      @Nullable String config,
      @Nullable Path openApi,
      @Nullable String operation) {}

  private final Choices choices;
  private final Draft draft = new Draft();

  private Starter(Choices choices) {
    this.choices = choices;
  }

  /** The scenario for a file in that absolute folder. The project is where init was started. */
  public static String text(Choices choices, Path project, Path folder) {
    Starter starter = new Starter(choices);
    try (Resources scratch = new Resources()) {
      Deployment deployment =
          new Deployments(choices, project, folder, scratch, starter.draft).find();
      try (Contents contents = new Contents(deployment.parts())) {
        starter.write(deployment, contents);
      }
    } catch (IOException e) {
      throw new SetupException("The service cannot be read: " + e, e);
    }
    return starter.draft.text();
  }

  /** The lines of a scenario that ask something of the user, each after its number. */
  public static List<String> todos(String text) {
    List<String> lines = text.lines().map(String::strip).toList();
    return IntStream.range(0, lines.size())
        .filter(i -> lines.get(i).startsWith(Block.TODO))
        .mapToObj(i -> (i + 1) + ": " + lines.get(i).substring(Block.TODO.length()))
        .toList();
  }

  private void write(Deployment deployment, Contents contents) {
    Framework framework = Framework.of(contents, deployment);
    if (framework != Framework.UNKNOWN) {
      draft.target.note(
          framework.title + ", by its " + (contents.isEmpty() ? "variables." : "libraries."));
    } else if (deployment.kind() == Deployment.Kind.JAR) {
      draft.env.todo(
          "The framework is not known. Rename these to what it reads, or pass them in args.");
    }
    AppConfig config = config(framework, deployment, contents);
    Examined service =
        new Examined(
            deployment, contents, framework, config, WebLayout.of(framework, contents, config));
    Overrides overrides = new Overrides(framework, config, draft.env);
    if (choices.profile() != null) {
      overrides.set(framework.profiles, Placeholders.escape(choices.profile()), "");
    }
    new PortsAndReadiness(service, overrides, draft.target).write();
    boolean hasDatabase = new Databases(service, overrides, draft.dependencies).write();
    new OtherSystems(service, overrides, draft.dependencies).write();
    overrides.finish();
    Block seed = draft.setup.later();
    Optional<TaskRequest.Written> task = new Submission(service, choices, draft).write();
    if (hasDatabase) {
      String step =
          draft.setup.stream().findAny().isPresent()
              ? "- sql: seed.sql"
              : "setup: [{sql: seed.sql}]";
      seed.note(step + "  # adds a test user, or rows that the requests name");
    }
    OutcomeHints.write(draft.outcomes, contents, hasDatabase, task);
    // A pod gets traffic for 2 s after its termination begins.
    draft.load.lines(
        "- {rate: 50/s, for: " + (deployment.kind() == Deployment.Kind.POD ? "5s}" : "3s}"));
    draft.expect.lines(
        contents.has("tomcat-embed-core", "org/apache/catalina")
            ? "expect:\n"
                + "  errors: {max: 2%, status: [400]}  # Tomcat can answer a stray 400 as it"
                + " pauses\n"
                + PROMISES.replace("#   ", "  # ")
            : "# expect:\n" + PROMISES);
  }

  private AppConfig config(Framework framework, Deployment deployment, Contents contents) {
    if (choices.profile() != null && framework.profiles.isEmpty()) {
      throw new SetupException(
          "--profile is for Spring Boot, Quarkus and Micronaut, and this service is built on none"
              + " of them.");
    }
    if (choices.config() != null && framework != Framework.DROPWIZARD) {
      throw new SetupException("--config is for Dropwizard, and this service is not built on it.");
    }
    ConfigFiles files = new ConfigFiles(draft.target);
    if (framework == Framework.DROPWIZARD) {
      new DropwizardFile(deployment, contents, draft.target)
          .choose(choices.config())
          .ifPresent(files::read);
    } else {
      ConfigFiles.in(contents).forEach(files::read);
    }
    AppConfig plain = files.with(List.of(), deployment);
    List<String> active =
        ConfigFiles.names(
            Optional.ofNullable(choices.profile())
                .or(() -> plain.get(framework.profiles))
                .or(() -> plain.get("spring.profiles.default"))
                .filter(list -> !list.isBlank())
                .orElse(framework.defaultProfile()));
    List<String> others = files.profiles().stream().filter(name -> !active.contains(name)).toList();
    if (!others.isEmpty()) {
      draft.target.note(
          "Profiles that are off, and that init --profile reads: "
              + String.join(", ", others)
              + ".");
    }
    AppConfig config = files.with(active, deployment);
    config
        .entry("spring.config.import")
        .ifPresent(
            it ->
                draft.target.todo(
                    "Check the settings below, since " + it.origin() + " was not followed."));
    return config;
  }
}
