package dev.lastcall.files.manifest;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Units;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a manifest's container. A value that the scenario states wins over the manifest's. */
final class ContainerReader {
  private static final String JVM_OPTIONS = "JAVA_TOOL_OPTIONS";
  private static final Duration KNATIVE_TIMEOUT = Duration.ofMinutes(5);
  private static final Pattern QUANTITY =
      Pattern.compile("(\\d{1,20}(?:\\.\\d{1,20})?(?:[eE]\\+?\\d{1,2})?)(?:(m)|([kKMGTP])(i)?)?");

  private final Manifest.Container container;
  private final Target target;
  private final LeftOut leftOut = new LeftOut();

  ContainerReader(Manifest.Container container, Target target) {
    this.container = container;
    this.target = target;
  }

  Pod pod(boolean limits, boolean grpc, @Nullable Rollout stated) {
    ContainerPorts ports = new ContainerPorts(container.spec(), target, grpc);
    ContainerHooks hooks = new ContainerHooks(container, ports, target, leftOut);
    Target filled = target(ports, hooks.ready(), limits);
    Stop.PreStop preStop = hooks.preStop();
    if (container.knative()) {
      leftOut.add("Knative's queue-proxy", "it holds back the signal until requests have ended");
    }
    Rollout rollout = null;
    if (stated != null) {
      Strategy strategy = new Strategy(container.controller(), target.replicas(), leftOut);
      filled = filled.with(Target::replicas, strategy.replicas());
      rollout = strategy.fill(stated);
    }
    return new Pod(
        filled,
        grace(),
        container
            .spec()
            .find("lifecycle", "stopSignal")
            .map(it -> it.as(Units::signal))
            .orElse(null),
        Records.blank(Stop.Kubernetes.class)
            .with(Stop.Kubernetes::preStop, preStop)
            .with(
                Stop.Kubernetes::traffic, container.knative() ? Duration.ZERO : Pod.DEFAULT_TRAFFIC)
            .with(Stop.Kubernetes::leftOut, leftOut.phrases()),
        rollout);
  }

  private Target target(ContainerPorts ports, Target.Ready ready, boolean limits) {
    YamlValue spec = container.spec();
    // Knative tells every container its port.
    Target stated =
        container.knative() && !target.env().containsKey("PORT")
            ? target.withEnv("PORT", "${port}")
            : target;
    PodVariables variables = new PodVariables(stated.env(), !spec.itemsAt("envFrom").isEmpty());
    SettingFilter filter = new SettingFilter(container, ports, stated);
    Map<String, String> env = new ContainerEnv(stated, variables, filter, leftOut).read(spec);
    ContainerCommand.Start start =
        new ContainerCommand(stated, variables, filter, leftOut).read(spec);
    addJvmOptions(env, start.jvmOptions());
    spec.find("workingDir")
        .ifPresent(it -> leftOut.add("workingDir", "the target starts in its own folder"));
    Optional<YamlValue> limit = spec.find("resources", "limits").filter(it -> limits);
    Long memory =
        target.memory() != null
            ? target.memory()
            : limit.flatMap(it -> it.find("memory")).map(ContainerReader::bytes).orElse(null);
    Double cpus =
        target.cpus() != null
            ? target.cpus()
            : limit.flatMap(it -> it.find("cpu")).map(it -> it.as(Units::cpus)).orElse(null);
    return target
        .with(Target::entrypoint, start.entrypoint())
        .with(Target::args, start.args())
        .with(Target::env, env)
        .with(Target::port, ports.main())
        .with(Target::ready, ready)
        .with(Target::memory, memory)
        .with(Target::cpus, cpus);
  }

  /** The last option wins: the scenario's, then the pod's command line, then its variable. */
  private void addJvmOptions(Map<String, String> env, List<String> options) {
    if (options.isEmpty()) {
      return;
    }
    String added = options.stream().map(ContainerReader::quoted).collect(Collectors.joining(" "));
    boolean stated = target.env().containsKey(JVM_OPTIONS);
    env.merge(
        JVM_OPTIONS, added, (before, more) -> stated ? more + " " + before : before + " " + more);
  }

  /** The JVM splits the variable at spaces, and takes either kind of quote but no escape. */
  private static String quoted(String option) {
    return option.matches("[^\\s\"']*") ? option : "'" + option.replace("'", "'\"'\"'") + "'";
  }

  /** Knative gives a pod its request timeout as the grace. */
  private Duration grace() {
    String key = container.knative() ? "timeoutSeconds" : "terminationGracePeriodSeconds";
    return container
        .pod()
        .find(key)
        .map(seconds -> Duration.ofSeconds(seconds.integer()))
        .orElse(container.knative() ? KNATIVE_TIMEOUT : Stop.DEFAULT_GRACE);
  }

  /** In Kubernetes, M is a million, Mi is 2 to the 20th and m is a thousandth. */
  private static long bytes(YamlValue value) {
    Matcher quantity = QUANTITY.matcher(value.text());
    if (!quantity.matches()) {
      throw value.error(
          Spelling.quote(value.text()) + " is not a Kubernetes quantity, such as 256Mi.");
    }
    String prefix = quantity.group(3);
    int power = prefix == null ? 0 : "KMGTP".indexOf(prefix.toUpperCase(Locale.ROOT)) + 1;
    return new BigDecimal(quantity.group(1))
        .multiply(BigDecimal.valueOf(quantity.group(4) == null ? 1000 : 1024).pow(power))
        .movePointLeft(quantity.group(2) == null ? 0 : 3)
        .min(BigDecimal.valueOf(Long.MAX_VALUE))
        .longValue();
  }
}
