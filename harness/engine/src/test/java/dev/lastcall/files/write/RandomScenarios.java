package dev.lastcall.files.write;

import dev.lastcall.engine.dependency.image.ImageKind;
import dev.lastcall.engine.dependency.postgres.PostgresKind;
import dev.lastcall.engine.dependency.wiremock.WireMockKind;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupStep;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.WebSocket;
import dev.lastcall.scenario.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Valid scenarios that between them use every key, with texts that YAML could misread. */
final class RandomScenarios {
  private static final String AWKWARD_CHARACTERS = "{],*&!|?%\u001b\u0085\u00a0\u2028\ufeff";
  private static final String[] AWKWARD =
      ("| |a|null|~|NO|0800|: | #|'|\"|\\|\n|\r\n|\t|- |<<|é|🙂|“x”|$${|${env:A}|" + "x".repeat(90))
          .split("\\|");

  private final Random random;
  private final Path folder;

  RandomScenarios(long seed, Path folder) {
    this.random = new Random(seed);
    this.folder = folder;
  }

  Scenario next() {
    List<Workload> workloads =
        pick(List.of("default"), List.of("one"), List.of("default", "1.10")).stream()
            .map(this::workload)
            .toList();
    Map<String, Dependency> dependencies =
        Map.of(
            "db",
                new PostgresKind.Postgres(
                    some(() -> pick(folder, folder.resolve("a b.jar"))), maybe("postgres:16")),
            "web",
                new WireMockKind.Http(
                    maybe(folder), maybe("${env:A}/wiremock"), random.nextBoolean()),
            "other", new ImageKind.Image("redis:7", 6379, env(), some(this::text)));
    boolean asks =
        workloads.stream().anyMatch(it -> it.outcomes().source() instanceof Outcomes.Status);
    Stop.Restart restart = asks ? Stop.Restart.IF_HANDED_BACK : pick(Stop.Restart.values());
    Stop stop =
        Records.blank(Stop.class)
            .with(Stop::at, maybe(time()))
            .with(Stop::signal, maybe("INT"))
            .with(Stop::grace, pick(Stop.DEFAULT_GRACE, time().plusSeconds(2)))
            .with(Stop::restart, restart)
            .with(
                Stop::kubernetes,
                maybe(
                    Records.blank(Stop.Kubernetes.class)
                        .with(Stop.Kubernetes::preStop, maybe(preStop()))
                        .with(Stop.Kubernetes::traffic, pick(Duration.ofSeconds(2), time()))
                        .with(Stop.Kubernetes::leftOut, some(() -> "env A: #b (valueFrom)"))));
    return Records.blank(Scenario.class)
        .with(Scenario::name, pick("out", "null", "größe 1"))
        .with(Scenario::target, target())
        .with(Scenario::dependencies, dependencies)
        .with(Scenario::setup, some(this::step))
        .with(Scenario::workloads, workloads)
        .with(
            Scenario::faults,
            some(() -> new Fault("web", time(), maybe(time()), pick(effect(), curve()))))
        .with(Scenario::stop, stop)
        .with(Scenario::settle, pick(Duration.ofSeconds(30), time()))
        .with(
            Scenario::linger,
            restart == Stop.Restart.NEVER ? Duration.ZERO : pick(Duration.ZERO, time()))
        .with(Scenario::seed, pick(0L, random.nextLong()));
  }

  private SetupStep step() {
    SetupStep.Saved saved =
        pick(
            new SetupStep.Saved("/a b", null, null, null),
            new SetupStep.Saved(null, "X-A", null, null),
            new SetupStep.Saved(null, null, "S", null),
            new SetupStep.Saved(null, null, null, " a: (.+)"));
    return pick(
        new SetupStep.Sql(folder, maybe("db")),
        new SetupStep.Request(
            "/login",
            pick("POST", "GET"),
            pick(Map.of(), Map.of("X-A", "b")),
            maybe(text()),
            pick(Set.of(), Set.of(302)),
            pick(Map.of(), Map.of("no", saved)),
            pick(Duration.ofSeconds(30), time())));
  }

  private Target target() {
    Path file = folder.resolve("a b.jar");
    Artifact artifact =
        pick(
            new Artifact.Jar(file),
            new Artifact.Distribution(file),
            new Artifact.Image("a/b:1"),
            new Artifact.Dockerfile(file),
            new Artifact.Command(List.of("node", text()), pick(folder, folder.getParent())));
    return Target.of(artifact)
        .with(
            Target::entrypoint,
            artifact instanceof Artifact.Image ? pick(List.of(), List.of("sh", text())) : List.of())
        .with(Target::args, some(this::text))
        .with(Target::env, env())
        .with(Target::port, maybe(8080))
        .with(
            Target::ready,
            random.nextInt(4) == 0
                ? new Target.Ready(null, maybe(8081))
                    .with(Target.Ready::tcp, random.nextBoolean())
                    .with(Target.Ready::log, maybe(" up: "))
                : new Target.Ready(maybe("/up"), maybe(8081))
                    .with(Target.Ready::headers, pick(Map.of(), Map.of("X-A", "b")))
                    .with(Target.Ready::https, random.nextBoolean())
                    .with(Target.Ready::redirects, random.nextBoolean()))
        .with(Target::java, artifact instanceof Artifact.Jar ? maybe(21) : null)
        .with(Target::memory, maybe(pick(256L << 20, 1_000_000_007L)))
        .with(Target::cpus, maybe(0.01 + random.nextDouble()))
        .with(Target::probe, random.nextBoolean())
        .with(Target::startup, pick(Duration.ofSeconds(60), time()));
  }

  private Workload workload(String name) {
    Submit request =
        Submit.Http.to("/a?id=${id}")
            .with(Submit.Http::method, pick("POST", "PUT"))
            .with(Submit.Http::headers, pick(Map.of(), Map.of("X-A", " a: #b")))
            .with(Submit.Http::body, maybe(text()))
            .with(Submit.Http::accepted, pick(Set.of(), Set.of(200, 202)))
            .with(Submit.Http::rejected, pick(Set.of(429, 503), Set.of(), Set.of(500)))
            .with(Submit.Http::ids, pick(Submit.Ids.values()))
            .with(
                Submit.Http::assignedId,
                maybe(pick(new Submit.AssignedId.Location(), new Submit.AssignedId.Json("/id"))))
            .with(Submit.Http::protocol, pick(Submit.Protocol.HTTP, Submit.Protocol.H2C))
            .with(Submit.Http::connections, pick(Submit.Connections.values()))
            .with(Submit.Http::timeout, pick(Submit.DEFAULT_TIMEOUT, time()));
    Submit socket =
        WebSocket.at("/a?id=${id}")
            .with(WebSocket::send, maybe(text()))
            .with(WebSocket::hold, maybe(time()))
            .with(WebSocket::closes, pick(Set.of(1000, 1001, 1012), Set.of(), Set.of(4000)))
            .with(WebSocket::patience, pick(Submit.DEFAULT_TIMEOUT, time()));
    Submit submit = pick(request, request, socket);
    Expect expect =
        Expect.NOTHING
            .with(Expect::capacity, maybe(104))
            .with(Expect::rejections, maybe(new Expect.Rejections(share(), maybe(time()))))
            .with(Expect::drain, maybe(time()))
            .with(Expect::interrupt, maybe(time()))
            .with(Expect::intake, maybe(time()))
            .with(Expect::recovery, maybe(time()))
            .with(Expect::context, maybe("X-Id"))
            .with(Expect::pool, maybe("pool "))
            .with(Expect::errors, new Expect.Errors(share(), pick(Set.of(), Set.of(400, 502))))
            .with(Expect::duplicates, random.nextBoolean())
            .with(Expect::failed, share())
            .with(Expect::resets, maybe(share()));
    List<Phase> load = new ArrayList<>(some(this::phase));
    load.add(new Phase.Rate(5, 5, Duration.ofSeconds(4)));
    return Records.blank(Workload.class)
        .with(Workload::name, name)
        .with(Workload::submit, submit)
        .with(Workload::outcomes, outcomes())
        .with(Workload::load, load)
        .with(Workload::expect, pick(expect, Expect.NOTHING));
  }

  private Outcomes outcomes() {
    Outcomes.Source source =
        random.nextInt(6) == 0 ? new Outcomes.Status("/a/${id}", maybe("/state")) : source();
    Map<String, State> states =
        pick(Outcomes.DEFAULT_STATES, Map.of(text(), State.COMPLETED, "no", State.HANDED_BACK));
    return pick(
        new Outcomes(source, states).with(Outcomes::once, maybe(source())),
        new Outcomes(source, states).with(Outcomes::once, maybe(source())),
        new Outcomes(new Outcomes.Response(maybe("[DONE]"), maybe("true")), Outcomes.DEFAULT_STATES)
            .with(Outcomes::once, maybe(source())));
  }

  private Outcomes.Source source() {
    return pick(
        new Outcomes.Sql("select id\nfrom a", maybe("db")),
        new Outcomes.File("${work}/a"),
        new Outcomes.Log(" done: ${id} "),
        new Outcomes.JsonLog("/job", maybe("/state"), pick(Map.of(), Map.of("/a b", text()))),
        new Outcomes.Calls("web", maybe("PUT"), maybe("/a"), maybe("/id")));
  }

  private Phase phase() {
    return pick(
        new Phase.Burst(3),
        new Phase.Rate(0, 0, time()),
        new Phase.Rate(share(), 1000 * random.nextDouble(), time()),
        new Phase.Replay(text(), List.of(0L, 7L, 7L), time(), List.of(share()), 1.5, 2));
  }

  private Effect curve() {
    return new Effect.Curve(
        text(),
        List.of(
            new Effect.Curve.Step(Duration.ZERO, effect()),
            new Effect.Curve.Step(time(), effect())));
  }

  private Effect effect() {
    return pick(
        new Effect.Delay(time(), share()),
        new Effect.Status(500, share()),
        new Effect.Broken(pick(Effect.Broken.Reply.values()), share()),
        new Effect.Latency(time(), pick(Duration.ZERO, time())),
        new Effect.Bandwidth(1000 + random.nextInt(99_999)),
        new Effect.Blackhole(),
        new Effect.Reset(),
        new Effect.Down());
  }

  private Stop.PreStop preStop() {
    return pick(
        new Stop.PreStop.Sleep(time()),
        new Stop.PreStop.Exec(List.of("sh", text())),
        new Stop.PreStop.HttpGet("/a", random.nextBoolean(), pick(Map.of(), Map.of("X-A", "b"))),
        new Stop.PreStop.Failing("it calls: localhost"));
  }

  private Map<String, String> env() {
    return pick(Map.of(), Map.of("A", text(), pick("NO", "<<", "a.b"), text()));
  }

  private String text() {
    return String.join("", some(() -> pick(pick(AWKWARD), pick(AWKWARD_CHARACTERS.split("")))));
  }

  private Duration time() {
    return pick(
        Duration.ofSeconds(1),
        Duration.ofMillis(1 + random.nextInt(1500)),
        Duration.ofNanos(1_000_000 + random.nextInt(1_000_000_000)));
  }

  private double share() {
    return pick(0.0, 1.0, random.nextDouble());
  }

  private <T> List<T> some(Supplier<T> item) {
    return Stream.generate(item).limit(random.nextInt(4)).toList();
  }

  private <T> T maybe(T value) {
    return random.nextBoolean() ? value : null;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
