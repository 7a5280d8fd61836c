package dev.lastcall.cli.init;

import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.engine.runtime.ImageContents;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.TemporaryFolder;
import dev.lastcall.files.compose.ComposeFile;
import dev.lastcall.files.manifest.PodContainer;
import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.files.yaml.YamlText;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads what the user has named, and writes how the scenario starts and stops it.
 *
 * @param here where init was started
 * @param folder the scenario's, as an absolute path
 * @param scratch owns the temporary folders
 */
record Deployments(
    Starter.Choices choices, Path here, Path folder, Resources scratch, Draft draft) {
  private static final Pattern MANIFEST = Pattern.compile("(?m)^[ {]*[\"']?apiVersion[\"']?:");
  private static final Pattern COMPOSE =
      Pattern.compile("(?m)^[ {]*[\"']?(services|include)[\"']?:");
  private static final Pattern SERVER =
      Pattern.compile(
          "(?i)(.*/)?(postgres(ql)?|postgis|mysql|mariadb|redis|valkey|rabbitmq|(cp-)?(kafka|zookeeper)|mongo|wiremock|localstack|adminer|pgadmin4|mailhog|mailpit|keycloak|prometheus|grafana|nginx|envoy)([:@].*)?");

  Deployment find() throws IOException {
    String source = choices.source();
    boolean describes = source != null && source.matches("[^:]*" + ApiSearch.DATA_FILE);
    if (choices.service() != null && !describes) {
      throw new SetupException(
          "--service names a service of a Compose file or a container of a manifest. Name that file"
              + " too.");
    }
    if (source == null) {
      return built(BuiltService.onlyIn(here));
    }
    Path path = here.resolve(source);
    if (describes) {
      String text = SourceFile.read(path).text();
      if (MANIFEST.matcher(text).find()) {
        return pod(path);
      }
      if (COMPOSE.matcher(text).find()) {
        return compose(path);
      }
      throw new SetupException(
          source
              + " is neither a Compose file nor a Kubernetes manifest. Name an OpenAPI file with"
              + " --openapi.");
    }
    if (source.matches("(?i).*\\.([jw]ar|zip|tar|tgz|tar\\.gz)")
        || Files.isRegularFile(path)
        || (Files.isDirectory(path) && !source.contains(":"))) {
      return built(BuiltService.at(path));
    }
    if (!ScenarioRules.isImageName(source)) {
      throw new SetupException(
          Spelling.quote(source)
              + " is neither a file nor an image's name, such as shop/orders:1.4.");
    }
    draft.target.put("image", source);
    draft.stop.lines("stop: {at: 2s, grace: 10s}");
    return container(
        Deployment.Kind.IMAGE,
        "the image",
        source,
        here,
        new ImageContents(Map.of(), List.of(), List.of()),
        false,
        Set.of());
  }

  private Deployment built(Artifact artifact) {
    List<Path> jars = JavaApp.of(artifact, scratch).jars();
    Path path = BuiltService.path(artifact);
    draft.target.put(
        artifact instanceof Artifact.Jar ? "jar" : "distribution", YamlText.path(path, folder));
    draft.stop.lines("stop: {at: 2s, grace: 10s}");
    Path project = BuiltService.projectOf(path).orElse(here);
    return new Deployment(
        Deployment.Kind.JAR, "", jars, project, Map.of(), List.of(), List.of(), false, Set.of());
  }

  private Deployment pod(Path file) throws IOException {
    List<PodContainer> all = PodContainer.in(file);
    PodContainer pod =
        choose(file, all, PodContainer::name, it -> !SERVER.matcher(it.image()).matches());
    String source = Documents.name(file);
    if (!ScenarioRules.isImageName(pod.image())) {
      draft.target.todo("Name the image, which " + source + " does not.");
    }
    draft.target.put(
        "image",
        ScenarioRules.isImageName(pod.image()) ? pod.image() : "your-image",
        "from " + source);
    Block stop = draft.stop.under("stop").put("at", "2s");
    stop.put(
        "kubernetes",
        YamlText.path(file, folder),
        "gives the grace, the preStop hook, limits and harmless settings");
    if (all.size() > 1) {
      stop.put("container", pod.name());
    }
    Map<String, String> env = new LinkedHashMap<>(pod.env());
    pod.withheld().forEach(name -> env.put(name, AppConfig.unset(name)));
    return container(
        Deployment.Kind.POD,
        source,
        pod.image(),
        here,
        new ImageContents(env, pod.command(), pod.ports()),
        pod.hasReadiness(),
        Set.of());
  }

  private Deployment compose(Path file) throws IOException {
    List<ComposeService> all = ComposeFile.services(file);
    boolean builds = all.stream().anyMatch(it -> it.source() instanceof ComposeService.Built);
    ComposeService service =
        choose(
            file,
            all,
            ComposeService::name,
            it ->
                !(it.source() instanceof ComposeService.Named named)
                    || (!builds
                        && it.database() == null
                        && !SERVER.matcher(named.image()).matches()));
    draft
        .target
        .under("compose")
        .put("file", YamlText.path(file, folder))
        .put("service", service.name(), "the other services start with it");
    draft.stop.lines("stop: {at: 2s}  # the grace is the service's stop_grace_period");
    ComposeService.Program program = service.program();
    List<String> command =
        new ArrayList<>(Objects.requireNonNullElse(program.entrypoint(), List.of()));
    command.addAll(program.command());
    return container(
        Deployment.Kind.COMPOSE,
        Documents.name(file),
        service.source() instanceof ComposeService.Named named ? named.image() : "",
        service.source() instanceof ComposeService.Built built ? built.context() : here,
        new ImageContents(program.env(), command, service.ports()),
        service.health().test().size() > 1,
        all.stream().flatMap(it -> it.names().stream()).collect(Collectors.toSet()));
  }

  /** What a file states wins over the image. With no image here, the project's jar stands in. */
  private Deployment container(
      Deployment.Kind kind,
      String source,
      String image,
      Path project,
      ImageContents stated,
      boolean statesReadiness,
      Set<String> neighbours)
      throws IOException {
    Path files =
        scratch
            .add(TemporaryFolder.in(TemporaryFolder.usualParent()), TemporaryFolder::close)
            .path();
    Optional<ImageContents> found =
        Runtimes.providers().stream()
            .filter(it -> ScenarioRules.isImageName(image))
            .flatMap(it -> it.readImage(image, files).stream())
            .findFirst();
    List<Path> parts = List.of(files);
    List<Path> built =
        found.isPresent() || kind == Deployment.Kind.IMAGE ? List.of() : BuiltService.in(project);
    if (built.size() == 1) {
      parts = JavaApp.of(BuiltService.at(built.get(0)), scratch).jars();
      draft.target.note(
          "Its image is not on this machine, so "
              + YamlText.path(built.get(0), folder)
              + " was read.");
    } else if (found.isEmpty()) {
      draft.target.todo(
          "Its files were not read. For more findings, build or pull it with Docker running, and"
              + " run init again.");
    }
    ImageContents own = found.orElse(stated);
    Map<String, String> env = new LinkedHashMap<>(own.env());
    env.putAll(stated.env());
    List<String> command =
        Stream.concat(own.command().stream(), stated.command().stream()).toList();
    List<Integer> ports = stated.ports().isEmpty() ? own.ports() : stated.ports();
    return new Deployment(
        kind, source, parts, project, env, command, ports, statesReadiness, neighbours);
  }

  private <T> T choose(Path file, List<T> all, Function<T, String> name, Predicate<T> likely) {
    String wanted = choices.service();
    List<String> names = all.stream().map(name).toList();
    List<T> chosen =
        all.stream()
            .filter(wanted == null ? likely : it -> ("/" + name.apply(it)).endsWith("/" + wanted))
            .toList();
    if (chosen.size() == 1) {
      return chosen.get(0);
    }
    if (wanted != null && chosen.isEmpty()) {
      throw new SetupException(
          "--service: "
              + file
              + " has no "
              + Spelling.quote(wanted)
              + ". "
              + Spelling.advice(wanted, names));
    }
    throw new SetupException(
        names.isEmpty()
            ? file + " holds no container."
            : "Which service of "
                + file
                + " is the target? Add --service with one of: "
                + String.join(", ", names)
                + ".");
  }
}
