package dev.lastcall.engine.dependency;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.dependency.image.ImageKind;
import dev.lastcall.engine.dependency.image.ImageSpec;
import dev.lastcall.engine.dependency.postgres.PostgresKind;
import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.dependency.sql.RunningDatabase;
import dev.lastcall.engine.dependency.wiremock.CallJournal;
import dev.lastcall.engine.dependency.wiremock.StubCall;
import dev.lastcall.engine.dependency.wiremock.StubServer;
import dev.lastcall.engine.dependency.wiremock.WireMockKind;
import dev.lastcall.engine.dependency.wiremock.WireMockSpec;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.proxy.Route;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.HttpURLConnection;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** A runtime on which one run after another is staged, each with one dependency. */
public final class DependencyBench implements AutoCloseable {
  public static final String NAME = "it";
  public static final Dependency POSTGRES = new PostgresKind.Postgres(List.of(), null);
  public static final Dependency HTTP = new WireMockKind.Http(null, null, false);

  /** Started as WireMock, which the engine is not told. */
  public static final Dependency UNKNOWN =
      new ImageKind.Image("unknown", 8080, Map.of(), List.of());

  private static final Stop STOP =
      Records.blank(Stop.class).with(Stop::restart, Stop.Restart.NEVER);

  private final ServiceRuntime runtime;
  private final Inside inside;
  private final List<String> leases = new CopyOnWriteArrayList<>();
  private final List<ImageKind.Image> images = new CopyOnWriteArrayList<>();
  private Stage stage;
  private Scenario scenario;
  private Dependencies dependencies;
  private FaultTimeline timeline;

  public DependencyBench(ServiceRuntime runtime, Path folder) throws IOException {
    this.runtime = runtime;
    inside = new Inside(runtime.stage(), folder);
  }

  public record Reply(int status, String body, Duration took) {}

  /** Ends the last run, and stages another whose open faults last until it is finished. */
  public Dependencies run(Dependency dependency, Fault... faults) {
    return run(Map.of(NAME, dependency), faults);
  }

  public Dependencies run(Map<String, Dependency> all, Fault... faults) {
    endRun();
    Target target = target(new Artifact.Image("none"));
    scenario =
        Records.blank(Scenario.class)
            .with(Scenario::name, "bench")
            .with(Scenario::target, target)
            .with(Scenario::dependencies, all)
            .with(Scenario::faults, List.of(faults))
            .with(Scenario::stop, STOP)
            .with(Scenario::settle, Duration.ZERO);
    stage = runtime.stage();
    dependencies = Dependencies.start(watched(stage), scenario, System::getenv);
    return dependencies;
  }

  /** Makes and prepares the run's timeline, which applies the faults that start at zero. */
  public FaultTimeline inject() {
    timeline = dependencies.timeline(scenario.faults());
    timeline.prepare();
    return timeline;
  }

  /** Whether each fault touched traffic. */
  public List<Boolean> finish() {
    List<AppliedFault> faults = timeline.finish();
    timeline.requireHealthy();
    return faults.stream().map(AppliedFault::touched).toList();
  }

  /** The servers that this run has leased. */
  public List<String> leases() {
    return leases;
  }

  /** The images that this run has asked for, with their placeholders filled in. */
  public List<ImageKind.Image> images() {
    return images;
  }

  public Connection connectAsTarget() throws SQLException {
    return inside.connect(dependencies.value(NAME + ".jdbc-url"));
  }

  public Socket openAsTarget() throws IOException {

    return inside.open(
        new Endpoint(
            dependencies.value(NAME + ".host"),
            Integer.parseInt(dependencies.value(NAME + ".port"))));
  }

  /** Calls the stub, past any network fault. A call with a body is a POST. */
  public Reply call(String path, String body, String... headers) throws IOException {
    String url = ((StubServer) dependencies.get(NAME)).url() + path;
    var http = (HttpURLConnection) URI.create(url).toURL().openConnection();
    http.setReadTimeout(20_000);
    for (int i = 0; i < headers.length; i += 2) {
      http.addRequestProperty(headers[i], headers[i + 1]);
    }
    long start = System.nanoTime();
    if (body != null) {
      http.setRequestProperty("Content-Type", "text/plain; charset=utf-8");
      http.setFixedLengthStreamingMode(body.getBytes(UTF_8).length);
      http.setDoOutput(true);
      http.getOutputStream().write(body.getBytes(UTF_8));
    }
    int status = http.getResponseCode();
    if (status < 0) {
      throw new IOException("Not HTTP");
    }
    try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
      String text = in == null ? "" : new String(in.readAllBytes(), UTF_8);
      return new Reply(status, text, Duration.ofNanos(System.nanoTime() - start));
    }
  }

  public Reply get(String path) throws IOException {
    return call(path, null);
  }

  /** Starts calls to /0, /1 and so on, four at a time, which the JDK keeps connections for. */
  public CompletableFuture<List<Reply>> flood(int count) {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<Future<Reply>> replies =
        IntStream.range(0, count).mapToObj(i -> threads.submit(() -> get("/" + i))).toList();
    threads.shutdown();
    return CompletableFuture.supplyAsync(
        () -> replies.stream().map(DependencyBench::outcome).toList());
  }

  /** A new connection to a database, past any fault. */
  public Connection connectAsHarness(String name) {
    return ((RunningDatabase) dependencies.get(name)).connect(DatabaseProduct.Use.SCRIPT);
  }

  public RunningDatabase database() {
    return (RunningDatabase) dependencies.get(NAME);
  }

  public Route route(String name) {
    return dependencies.routes.to(name);
  }

  public CallJournal journal() {
    return ((StubServer) dependencies.get(NAME)).journal();
  }

  public List<StubCall> calls() {
    List<StubCall> calls = new ArrayList<>();
    journal().read(calls::add);
    return calls;
  }

  public void endRun() {
    Optional.ofNullable(timeline).ifPresent(FaultTimeline::finish);
    Optional.ofNullable(dependencies).ifPresent(Dependencies::close);
    Optional.ofNullable(stage).ifPresent(Stage::close);
    timeline = null;
    dependencies = null;
    stage = null;
    leases.clear();
    images.clear();
  }

  /** Stops every server, even in the middle of a run. */
  @Override
  public void close() {
    runtime.close();
  }

  static Target target(Artifact artifact) {
    return Target.of(artifact).with(Target::probe, false);
  }

  private static Reply outcome(Future<Reply> reply) {
    try {
      return reply.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new AssertionError(e);
    }
  }

  private Stage watched(Stage real) {
    return (Stage)
        Proxy.newProxyInstance(
            Stage.class.getClassLoader(),
            new Class<?>[] {Stage.class},
            (proxy, method, arguments) -> {
              if (arguments[0] instanceof ImageSpec image) {
                images.add(image.dependency());
                arguments[0] = new WireMockSpec();
              }
              if (arguments[0] instanceof ServerSpec spec) {
                leases.add(spec.name());
              }
              try {
                return method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
