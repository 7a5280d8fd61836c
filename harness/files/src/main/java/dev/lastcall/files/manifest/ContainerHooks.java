package dev.lastcall.files.manifest;

import dev.lastcall.files.yaml.YamlMap;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Setting;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Units;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what the kubelet does to a container: its readiness probe and its preStop hook. */
record ContainerHooks(
    Manifest.Container container, ContainerPorts ports, Target target, LeftOut leftOut) {
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127\\.0\\.0\\.1|::1");
  private static final Pattern CALL_TO_ITSELF =
      Pattern.compile(
          "(?<![^\\s\"'=])(https?://)?(localhost|127\\.0\\.0\\.1|\\[::1])(:[\\w${}]+)?(/[^\\s\"';]*)?(?![^\\s\"';&|)])");
  private static final Pattern BETWEEN_COMMANDS = Pattern.compile("[;|\\n]|&&|\\s&\\s");
  private static final Pattern SLEEP =
      Pattern.compile("\\s*(?:\\S*sh -\\w*c )?(?:\\S*/)?sleep (\\d{1,5})s?\\s*");
  private static final Pattern BRANCHES =
      Pattern.compile("\\b(if|while|until|for|case)\\s|\\|\\|\\s*sleep");

  Target.Ready ready() {
    Optional<YamlValue> probe = container.spec().find("readinessProbe", "httpGet");
    Target.Ready stated = target.ready();
    if (!stated.isStated() && ports.grpcProbe().isPresent()) {
      String service = ports.grpcProbe().get().textAt("service");
      return stated
          .with(Target.Ready::grpc, true)
          .with(Target.Ready::service, service.isEmpty() ? null : service)
          .with(Target.Ready::port, ports.ready());
    }
    if (stated.isStated() || probe.isEmpty()) {
      return stated;
    }
    requireOwnHost(probe.get(), "target.ready");
    Map<String, String> headers = headers(probe.get());
    headers.putAll(stated.headers());
    return stated
        .with(Target.Ready::path, path(probe.get()))
        .with(Target.Ready::port, ports.ready())
        .with(Target.Ready::headers, headers)
        .with(Target.Ready::https, stated.https() || isHttps(probe.get()))
        .with(Target.Ready::redirects, true);
  }

  Stop.@Nullable PreStop preStop() {
    YamlValue hook = container.spec().find("lifecycle", "preStop").orElse(null);
    if (hook == null) {
      return null;
    }
    return hook.find("sleep", "seconds")
        .<Stop.PreStop>map(seconds -> new Stop.PreStop.Sleep(Duration.ofSeconds(seconds.integer())))
        .or(() -> hook.find("exec", "command").map(command -> exec(command.words())))
        .or(() -> hook.find("httpGet").map(this::httpGet))
        .orElseThrow(() -> hook.error("needs sleep.seconds, exec.command or httpGet."));
  }

  /** A hook that would call another system, say to deregister, is not run. Its wait is kept. */
  private Stop.PreStop exec(List<String> words) {
    String script = String.join(" ", words);
    List<String> commands = BETWEEN_COMMANDS.splitAsStream(script).toList();
    if (commands.stream().noneMatch(this::callsOut)) {
      return new Stop.PreStop.Exec(words);
    }
    long seconds =
        commands.stream()
            .map(SLEEP::matcher)
            .filter(Matcher::matches)
            .mapToLong(sleep -> Long.parseLong(sleep.group(1)))
            .sum();
    if (seconds == 0 || BRANCHES.matcher(script).find()) {
      leftOut.add("preStop exec", "it names an address");
      return new Stop.PreStop.Failing("it names an address, so it was not run");
    }
    leftOut.add("preStop exec", "it names an address, so only its sleep was kept");
    return new Stop.PreStop.Sleep(Duration.ofSeconds(seconds));
  }

  private boolean callsOut(String command) {
    String rest = CALL_TO_ITSELF.matcher(command).replaceAll("0.0.0.0");
    return new Addresses(container.neighbours()).namedBy(new Setting("", rest))
        || (rest.equals(command) && Addresses.runsClient(command));
  }

  private Stop.PreStop httpGet(YamlValue get) {
    requireOwnHost(get, "the hook under stop.kubernetes");
    boolean sharesNodesNetwork =
        container.pod().find("hostNetwork").map(it -> it.as(Units::flag)).orElse(false);
    if (!host(get).isEmpty() && !sharesNodesNetwork) {
      String why = "the kubelet dials localhost on the node, not in the pod";
      leftOut.add("preStop httpGet", why);
      return new Stop.PreStop.Failing(why);
    }
    if (isHttps(get)) {
      throw get.error(
          "Lastcall calls a preStop hook only over plain HTTP. State the hook under stop.kubernetes"
              + " in the scenario.");
    }
    Optional<Integer> other = ports.port(get).filter(number -> !ports.isMain(number));
    if (other.isPresent()
        && !other.equals(ports.probePort())
        && !other.get().equals(target.ready().port())) {
      throw get.error(
          String.format(
              "calls port %s, but Lastcall reaches only the target's main and readiness ports. Set"
                  + " target.port or target.ready.port.",
              other.get()));
    }
    return new Stop.PreStop.HttpGet(path(get), other.isPresent(), headers(get));
  }

  private static void requireOwnHost(YamlValue get, String instead) {
    if (!host(get).isEmpty() && !LOOPBACK.matcher(host(get)).matches()) {
      throw get.error(
          "Lastcall calls only the target itself. State " + instead + " in the scenario.");
    }
  }

  private static String host(YamlValue get) {
    return get.find("host").map(YamlValue::literal).orElse("");
  }

  private static boolean isHttps(YamlValue get) {
    return get.find("scheme")
        .filter(it -> it.as(text -> Units.word(text, List.of("http", "https"))).equals("https"))
        .isPresent();
  }

  private static String path(YamlValue get) {
    String path = get.find("path").map(YamlValue::literal).orElse("/");
    return path.startsWith("/") ? path : "/" + path;
  }

  /** A header that is given twice is one with both values. */
  private static Map<String, String> headers(YamlValue get) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (YamlValue header : get.itemsAt("httpHeaders")) {
      String name = new YamlMap(header, header.entries()).get("name").text();
      String value = header.find("value").map(YamlValue::literal).orElse("");
      headers.merge(name, value, (first, next) -> first + ", " + next);
    }
    return headers;
  }
}
