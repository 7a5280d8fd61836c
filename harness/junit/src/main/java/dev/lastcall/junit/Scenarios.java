package dev.lastcall.junit;

import dev.lastcall.files.keys.KindModules;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Step;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.ContainerState;

/**
 * The words that a scenario is stated with in Java, named after the keys of a scenario file. Import
 * them all statically and begin with {@link #scenario}.
 *
 * <p>Every chain is immutable, so tests can share one and each add to it. Paths are relative to the
 * working directory, texts take the same placeholders as in a file, and shares run from 0 to 1.
 */
public final class Scenarios {
  private Scenarios() {}

  /** Begins a scenario. The name is that of its run folder. */
  public static ScenarioSpec scenario(String name) {
    return new ScenarioSpec(draft -> {}).named(name);
  }

  /** Begins one of several workloads, each with its own load and promises. */
  public static WorkloadSpec workload(String name) {
    return new WorkloadSpec(name, draft -> {});
  }

  /** An executable jar as the target. */
  public static TargetSpec jar(String file) {
    return TargetSpec.of(new Artifact.Jar(UserPaths.of(file)));
  }

  /** A Gradle distribution as the target: its folder, zip or tar. */
  public static TargetSpec distribution(String path) {
    return TargetSpec.of(new Artifact.Distribution(UserPaths.of(path)));
  }

  /** A container image as the target. */
  public static TargetSpec image(String name) {
    return TargetSpec.of(new Artifact.Image(name));
  }

  /** Any image as a dependency, started for the scenario. */
  public static DependencySpec.Image image(String name, int port) {
    return new DependencySpec.Image(name, port);
  }

  /** The image that this file builds as the target. */
  public static TargetSpec dockerfile(String file) {
    return TargetSpec.of(new Artifact.Dockerfile(UserPaths.of(file)));
  }

  /** One service of a Compose file as the target. The others become dependencies. */
  public static TargetSpec compose(String file, String service) {
    return TargetSpec.compose(file, service);
  }

  /** A local program as the target, started with no shell. */
  public static TargetSpec command(String... words) {
    return TargetSpec.command(words);
  }

  /** An empty PostgreSQL database. */
  public static DependencySpec.Postgres postgres() {
    return new DependencySpec.Postgres();
  }

  /** An empty MySQL database. It needs the dependency {@code lastcall-mysql}. */
  public static DependencySpec.Mysql mysql() {
    return new DependencySpec.Mysql("mysql");
  }

  /** An empty MariaDB database. It needs the dependency {@code lastcall-mysql}. */
  public static DependencySpec.Mysql mariadb() {
    return new DependencySpec.Mysql("mariadb");
  }

  /** An empty Kafka broker. It needs the dependency {@code lastcall-kafka}. */
  public static DependencySpec.Kafka kafka() {
    KindModules.require("kafka");
    return new DependencySpec.Kafka();
  }

  /** A task is a record on a topic of this Kafka dependency. */
  public static KafkaSpec kafka(String broker, String topic) {
    KindModules.require("kafka");
    return KafkaSpec.to(broker, topic);
  }

  /** An empty RabbitMQ broker. It needs the dependency {@code lastcall-rabbitmq}. */
  public static DependencySpec.Rabbitmq rabbitmq() {
    KindModules.require("rabbitmq");
    return new DependencySpec.Rabbitmq();
  }

  /** A task is a message in a queue of this RabbitMQ dependency. */
  public static RabbitmqSpec rabbitmq(String broker, String queue) {
    KindModules.require("rabbitmq");
    return RabbitmqSpec.to(broker, queue, null, null);
  }

  /** A task is a message to an exchange of this RabbitMQ dependency. */
  public static RabbitmqSpec rabbitmq(String broker, String exchange, String routingKey) {
    KindModules.require("rabbitmq");
    return RabbitmqSpec.to(broker, null, exchange, routingKey);
  }

  /**
   * A task is a call of this method, such as "shop.Orders/Place". It needs the dependency {@code
   * lastcall-grpc}.
   */
  public static GrpcSpec grpc(String method) {
    KindModules.require("grpc");
    return GrpcSpec.calling(method);
  }

  /** A WireMock server, which answers 200 to every call unless it has stubs. */
  public static DependencySpec.Http http() {
    return new DependencySpec.Http();
  }

  /** A container of yours, which must be running when the scenario is. The port is its own. */
  public static DependencySpec running(ContainerState container, int port) {
    return new DependencySpec.Running(container::getContainerId, port);
  }

  /** A task is a POST to this path. */
  public static SubmitSpec post(String path) {
    return request("POST", path);
  }

  /** A task is a request with this method. */
  public static SubmitSpec request(String method, String path) {
    return SubmitSpec.of(method, path);
  }

  /** A task is a WebSocket at this path. It needs {@code dev.lastcall:lastcall-websocket}. */
  public static WebSocketSpec websocket(String path) {
    return WebSocketSpec.at(path);
  }

  /** A request for {@link ScenarioSpec#setup}, such as a login. */
  public static StepSpec step(String method, String path) {
    return StepSpec.of(method, path);
  }

  /** Outcomes from a query for an id and an optional state, on the only database. */
  public static OutcomesSpec sql(String query) {
    return OutcomesSpec.of(new Outcomes.Sql(query.strip(), null));
  }

  /** Outcomes from a query on one of several databases. */
  public static OutcomesSpec sql(String database, String query) {
    return OutcomesSpec.of(new Outcomes.Sql(query.strip(), database));
  }

  /** Outcomes from a file that the target writes: an id a line, then an optional state. */
  public static OutcomesSpec file(String path) {
    return OutcomesSpec.of(new Outcomes.File(path));
  }

  /** Outcomes from log lines that hold this text, with {@code ${id}} and maybe {@code ${state}}. */
  public static OutcomesSpec log(String line) {
    return OutcomesSpec.of(new Outcomes.Log(line));
  }

  /** Outcomes from log lines that are JSON, with the id at this JSON Pointer. */
  public static OutcomesSpec jsonLog(String idPointer) {
    return OutcomesSpec.of(new Outcomes.JsonLog(idPointer, null, Map.of()));
  }

  /** Outcomes from successful calls to an http dependency that carry a task's id. */
  public static OutcomesSpec calls(String dependency) {
    return calls(dependency, null, null);
  }

  /** Outcomes from only the calls with this method and path prefix. A null means any. */
  public static OutcomesSpec calls(
      String dependency, @Nullable String method, @Nullable String pathPrefix) {
    return OutcomesSpec.of(new Outcomes.Calls(dependency, method, pathPrefix, null));
  }

  /** Outcomes from the messages that the target publishes to a topic of a Kafka dependency. */
  public static OutcomesSpec topicMessages(String broker, String topic) {
    return OutcomesSpec.of(new Outcomes.Messages(broker, topic, null, null, null));
  }

  /** Outcomes from the messages that the target publishes to a queue of a RabbitMQ dependency. */
  public static OutcomesSpec queueMessages(String broker, String queue) {
    return OutcomesSpec.of(new Outcomes.Messages(broker, null, queue, null, null));
  }

  /** Outcomes from asking the target at a path with {@code ${id}}. */
  public static OutcomesSpec status(String path) {
    return OutcomesSpec.of(new Outcomes.Status(path, null));
  }

  /** Outcomes from asking the target, with the state at a JSON Pointer in its reply. */
  public static OutcomesSpec status(String path, String pointer) {
    return OutcomesSpec.of(new Outcomes.Status(path, pointer));
  }

  /** An http dependency answers with this status. */
  public static FaultSpec status(int code) {
    return effect(new Effect.Status(code, 1));
  }

  /** An http dependency answers with this status, for the share of calls that a series gives. */
  public static FaultSpec status(int code, ReplaySpec shares) {
    return FaultSpec.of(replays -> replays.status(code, shares.file, shares.options));
  }

  /** The service is synchronous: what it accepts, it has completed. */
  public static OutcomesSpec response() {
    return OutcomesSpec.of(new Outcomes.Response());
  }

  /** Outcomes from your code, which returns every row so far each time that it is called. */
  public static OutcomesSpec callback(Callable<? extends Collection<Outcomes.Row>> rows) {
    return OutcomesSpec.of(new Outcomes.Callback(rows));
  }

  /** A steady number of tasks a second. */
  public static PhaseSpec rate(double perSecond, Duration length) {
    return ramp(perSecond, perSecond, length);
  }

  /** Tasks a second, changing evenly from one rate to the other. */
  public static PhaseSpec ramp(double from, double to, Duration length) {
    return new PhaseSpec(replays -> new Phase.Rate(from, to, length));
  }

  /** Tasks that are all due at once. */
  public static PhaseSpec burst(int count) {
    return new PhaseSpec(replays -> new Phase.Burst(count));
  }

  /** A stretch with no tasks. */
  public static PhaseSpec pause(Duration length) {
    return rate(0, length);
  }

  /** A recording, as a phase of the load or as a fault's curve. */
  public static ReplaySpec replay(String file) {
    return new ReplaySpec(UserPaths.of(file), Map.of());
  }

  /** The arrivals in a file that Lastcall wrote beside a scenario. */
  public static PhaseSpec arrivals(String file) {
    return PhaseSpec.arrivals(file);
  }

  /** An http dependency answers late. */
  public static FaultSpec delay(Duration by) {
    return effect(new Effect.Delay(by, 1));
  }

  /** An http dependency answers as late as a series of latencies says. */
  public static FaultSpec delay(ReplaySpec latencies) {
    return FaultSpec.of(replays -> replays.delay(latencies.file, latencies.options));
  }

  /** An http dependency's replies are not valid HTTP. */
  public static FaultSpec broken(Effect.Broken.Reply reply) {
    return effect(new Effect.Broken(reply, 1));
  }

  /** The network holds back every chunk of a dependency's replies. */
  public static FaultSpec latency(Duration by) {
    return latency(by, Duration.ZERO);
  }

  /** Network latency that varies by up to the jitter, either way. */
  public static FaultSpec latency(Duration by, Duration jitter) {
    return effect(new Effect.Latency(by, jitter));
  }

  /** Network latency that follows a series. */
  public static FaultSpec latency(ReplaySpec latencies) {
    return FaultSpec.of(replays -> replays.latency(latencies.file, latencies.options));
  }

  /** Each connection carries no more than this, such as "10KB/s". */
  public static FaultSpec bandwidth(String limit) {
    return FaultSpec.bandwidth(limit);
  }

  /** The network swallows all data and leaves connections open. */
  public static FaultSpec blackhole() {
    return effect(new Effect.Blackhole());
  }

  /** Each connection that is used is reset. */
  public static FaultSpec reset() {
    return effect(new Effect.Reset());
  }

  /** Every connection is closed and new ones are refused. */
  public static FaultSpec down() {
    return effect(new Effect.Down());
  }

  /** Any effect, such as an {@link Effect.Curve} of your own steps. */
  public static FaultSpec effect(Effect effect) {
    return FaultSpec.of(replays -> effect);
  }

  /** Termination begins this long after the load does. */
  public static StopSpec at(Duration time) {
    return StopSpec.at(time);
  }

  /** Termination begins as soon as the target is saturated. */
  public static StopSpec whenSaturated() {
    return StopSpec.at(null);
  }

  /**
   * Termination begins while a task is held at this step, such as {@code Step.reply("payments")}.
   */
  public static StopSpec whenHeld(Step step) {
    return StopSpec.held(step, null);
  }

  /** The same, for a task that is due at this time or later. */
  public static StopSpec whenHeld(Step step, Duration after) {
    return StopSpec.held(step, after);
  }

  /** A rollout of the same version, for {@link StopSpec#rollout(RolloutSpec)}. */
  public static RolloutSpec rolling() {
    return new RolloutSpec(Records.blank(Rollout.class));
  }

  /** Begins the promises that turn more checks on. */
  public static ExpectSpec promises() {
    return new ExpectSpec(none -> none);
  }
}
