package dev.lastcall.files.compose;

import dev.lastcall.scenario.ComposeService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads one service. A key that is not asked for here is not passed on, and is named as such. */
record ServiceReader(
    String name,
    ComposeNode service,
    ComposeNode model,
    ComposeSources sources,
    NotHonored notHonored) {
  private static final Pattern EXPOSED = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?(?:/tcp)?");

  /** Each port of a faulted service takes a proxy. One that it listens on gets its own anyway. */
  private static final int WIDEST_RANGE = 16;

  ComposeService read() {
    ComposeService.Source source = source();
    ComposeService.Program program = program();
    List<ComposeService.Mount> mounts = new MountReader(this).mounts();
    ComposeNode check = service.at("healthcheck");
    // The check is run on a quicker beat.
    check.at("start_interval");
    service.at("profiles");
    service.at("stop_grace_period");
    var read =
        new ComposeService(
            name,
            names(),
            source,
            program,
            allowance(),
            mounts,
            ports(),
            new ComposeService.Health(
                check.at("disable").isTrue() ? List.of("NONE") : check.at("test").words(),
                check.at("interval").time(),
                check.at("timeout").time(),
                check.at("start_period").time(),
                check.at("retries").count()),
            dependsOn(),
            null);
    service.unread().stream()
        .filter(key -> !key.startsWith("healthcheck."))
        .forEach(key -> leaveOut(key, ""));
    return read.with(ComposeService::database, DatabaseService.of(read));
  }

  void leaveOut(String what, String why) {
    notHonored.add(name, what, why);
  }

  private ComposeService.Source source() {
    String image = service.at("image").text();
    ComposeNode build = service.at("build");
    if (!build.isSet()) {
      return new ComposeService.Named(image);
    }
    Path context = sources.folder().resolve(build.at("context").text());
    String dockerfile =
        Objects.requireNonNullElse(build.at("dockerfile").textOrNull(), "Dockerfile");
    // With an inline one there is no file, and the context's own must not be built instead.
    return new ComposeService.Built(
        context,
        build.at("dockerfile_inline").isSet() ? context : context.resolve(dockerfile).normalize(),
        build.at("args").variables(),
        build.at("target").textOrNull());
  }

  private ComposeService.Program program() {
    return new ComposeService.Program(
        service.at("entrypoint").isSet() ? service.at("entrypoint").words() : null,
        service.at("command").words(),
        service.at("environment").variables(),
        service.at("user").textOrNull(),
        service.at("working_dir").textOrNull(),
        service.at("hostname").textOrNull(),
        service.at("init").isTrue(),
        service.at("stop_signal").textOrNull());
  }

  private ComposeService.Allowance allowance() {
    return new ComposeService.Allowance(
        limit("memory", "mem_limit").count(),
        limit("cpus", "cpus").number(),
        limit("pids", "pids_limit").count(),
        service.at("shm_size").count());
  }

  private ComposeNode limit(String key, String shortKey) {
    ComposeNode deployed = service.at("deploy", "resources", "limits", key);
    ComposeNode plain = service.at(shortKey);
    return deployed.isSet() ? deployed : plain;
  }

  private List<String> names() {
    List<String> names =
        new ArrayList<>(
            List.of(name, service.at("container_name").text(), service.at("hostname").text()));
    service
        .at("networks")
        .entries()
        .forEach(
            (network, membership) -> {
              names.addAll(membership.at("aliases").words());
              ComposeNode declared = model.at("networks", network);
              if (declared.at("external").isTrue()
                  || declared.at("internal").isTrue()
                  || model.at("networks").entries().size() > 1) {
                leaveOut("networks", "all services share one new network");
              }
            });
    for (ComposeNode caller : model.at("services").entries().values()) {
      caller.at("links").words().stream()
          .filter(link -> link.startsWith(name + ":"))
          .forEach(link -> names.add(link.substring(name.length() + 1)));
    }
    return names.stream().filter(it -> !it.isEmpty()).distinct().toList();
  }

  private List<Integer> ports() {
    Set<Integer> ports = new LinkedHashSet<>();
    for (ComposeNode port : service.at("ports").items()) {
      leaveOut("published ports", "");
      if (!port.at("protocol").text().equals("udp")) {
        ports.add(Integer.valueOf(port.at("target").text()));
      }
    }
    for (String exposed : service.at("expose").words()) {
      Matcher range = EXPOSED.matcher(exposed);
      if (range.matches()) {
        int first = Integer.parseInt(range.group(1));
        int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
        IntStream.rangeClosed(first, last).limit(WIDEST_RANGE).forEach(ports::add);
      }
    }
    return List.copyOf(ports);
  }

  private Map<String, ComposeService.Condition> dependsOn() {
    Map<String, ComposeService.Condition> conditions = new LinkedHashMap<>();
    service
        .at("depends_on")
        .entries()
        .forEach(
            (other, need) -> {
              // The first matters only for a service that is not there, the second only to `up`.
              need.at("required");
              need.at("restart");
              conditions.put(
                  other,
                  switch (need.at("condition").text()) {
                    case "service_healthy" -> ComposeService.Condition.HEALTHY;
                    case "service_completed_successfully" -> ComposeService.Condition.COMPLETED;
                    default -> ComposeService.Condition.STARTED;
                  });
            });
    return conditions;
  }
}
