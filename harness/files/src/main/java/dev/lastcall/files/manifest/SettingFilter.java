package dev.lastcall.files.manifest;

import dev.lastcall.scenario.Credentials;
import dev.lastcall.scenario.Setting;
import dev.lastcall.scenario.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which of a container's variables and arguments may reach the target. */
final class SettingFilter {
  private static final Pattern PORT_WORD = Pattern.compile("ports?|pgport");
  private static final Pattern BOUND_PORT =
      Pattern.compile(
          "(?<![^\\s=,\"'])(?<!\\w[\"'])(?:0\\.0\\.0\\.0|\\[::]|\\*)?:(\\d{1,5})(?!\\w)");
  private static final Pattern ABSOLUTE_PATH = Pattern.compile("(?<![\\w.*/})-])/[\\w./-]++");

  /** Other absolute paths, such as /api, are as likely to be part of a URL. */
  private static final Predicate<String> FILE =
      Pattern.compile(
              "/(app|opt|etc|var|usr|bin|lib|home|root|data|mnt|srv|run|tmp|logs?|config|secrets?|deployments|workspace)(/.*)?|.*\\.[A-Za-z]\\w*")
          .asMatchPredicate();

  private final Target target;
  private final Addresses addresses;
  private final ContainerPorts ports;
  private final List<String> mounts;
  private final Set<String> stated;

  SettingFilter(Manifest.Container container, ContainerPorts ports, Target target) {
    this.target = target;
    this.ports = ports;
    addresses = new Addresses(container.neighbours());
    mounts =
        container.spec().itemsAt("volumeMounts").stream()
            .flatMap(mount -> mount.find("mountPath").stream())
            .map(path -> path.text().replaceFirst("/?$", "/"))
            .toList();
    stated = statedKeys(target);
  }

  /** Why the setting must be left out, in words that do not hold its value. */
  Optional<String> objection(String name, PodVariables.Expanded text) {
    Setting setting = new Setting(name, text.own());
    if (!text.whole()) {
      return Optional.of("it refers to a variable that was left out");
    }
    if (addresses.namedBy(setting)
        || (setting.value().contains(" ") && Addresses.runsClient(setting.value()))) {
      return Optional.of("it names an address");
    }
    if (Credentials.mayBeIn(setting)) {
      return Optional.of("it looks like a secret");
    }
    if (!portsIn(setting).allMatch(ports::isInUse)) {
      return Optional.of("it names a port that the target does not use here");
    }
    if (namesMissingFile(setting.value())) {
      return Optional.of("it names a path in the pod");
    }
    return !text.usesScenario() && overridesScenario(setting)
        ? Optional.of("the scenario sets it")
        : Optional.empty();
  }

  private Stream<Integer> portsIn(Setting setting) {
    Predicate<Setting> isPort =
        it ->
            it.nameEndsIn(PORT_WORD)
                || (it.key().length() < 2 && ports.isDeclared(Integer.parseInt(it.value())));
    Stream<Setting> numbers = setting.withNested().filter(it -> it.value().matches("\\d{1,5}"));
    Stream<String> bound = BOUND_PORT.matcher(setting.value()).results().map(it -> it.group(1));
    return Stream.concat(numbers.filter(isPort).map(Setting::value), bound).map(Integer::valueOf);
  }

  /** No volume is mounted, and outside an image the pod's paths would be the user's own. */
  private boolean namesMissingFile(String value) {
    Predicate<String> mounted = path -> mounts.stream().anyMatch((path + "/")::startsWith);
    Stream<String> paths =
        ABSOLUTE_PATH.matcher(value.replace("file://", " ")).results().map(it -> it.group());
    return target.isImage()
        ? paths.anyMatch(mounted)
        : value.matches("(?s).*-(javaagent|agentpath):.*") || paths.anyMatch(mounted.or(FILE));
  }

  /** In many frameworks, --server.shutdown would win over the scenario's SERVER_SHUTDOWN. */
  private boolean overridesScenario(Setting setting) {
    return stated.contains(setting.key()) || options(setting.value()).anyMatch(stated::contains);
  }

  private static Set<String> statedKeys(Target target) {
    Stream<String> options =
        Stream.of(target.command(), target.args(), target.env().values())
            .map(texts -> String.join(" ", texts))
            .flatMap(SettingFilter::options);
    return Stream.concat(
            options, target.env().keySet().stream().map(name -> new Setting(name, "").key()))
        .collect(Collectors.toSet());
  }

  private static Stream<String> options(String text) {
    return new Setting("", text)
        .withNested()
        .filter(it -> it.name().matches("(--|-D).+"))
        .map(Setting::key);
  }
}
