package dev.lastcall.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import dev.lastcall.engine.broker.BrokerLog;
import dev.lastcall.engine.broker.Inbox;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A real broker, with the test as its target. One server is shared by all tests of a JVM. */
final class BrokerBench implements AutoCloseable {
  static final ServiceRuntime RUNTIME = Runtimes.open("container");
  static final RabbitmqSubmit JOBS =
      Records.blank(RabbitmqSubmit.class)
          .with(RabbitmqSubmit::broker, DependencyBench.NAME)
          .with(RabbitmqSubmit::queue, "jobs");

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(RUNTIME::close));
  }

  final DependencyBench bench;
  final Log log = new Log();
  private final Deque<AutoCloseable> closing = new ArrayDeque<>();
  private Dependencies run;
  Inbox inbox;
  private RabbitmqSubmit submit;

  BrokerBench(Path folder) throws IOException {
    bench = new DependencyBench(RUNTIME, folder);
  }

  /** What an inbox has reported. */
  static final class Log implements BrokerLog {
    final List<Integer> delivered = new CopyOnWriteArrayList<>();
    final Map<Integer, String> dead = new ConcurrentHashMap<>();
    final List<String> notes = new CopyOnWriteArrayList<>();

    @Override
    public void delivered(int task, long nanos) {
      delivered.add(task);
    }

    @Override
    public void acknowledged(int task, long nanos) {
      throw new AssertionError("RabbitMQ shows no acknowledgement");
    }

    @Override
    public void deadLettered(int task, long nanos, String where) {
      dead.put(task, where);
    }

    @Override
    public void consumerLeft(long nanos) {
      notes.add("left");
    }

    @Override
    public void consumerJoined(long nanos) {
      notes.add("joined");
    }

    @Override
    public void intervened(String how) {
      notes.add(how);
    }
  }

  void start(List<String> queues, Fault... faults) {
    run = bench.run(new RabbitmqKind.Rabbitmq(queues, null), faults);
  }

  RunningBroker broker() {
    return (RunningBroker) run.get(DependencyBench.NAME);
  }

  void open(RabbitmqSubmit what) {
    submit = what;
    var wiring = new Wiring(run::value, () -> "", run::get);
    inbox = (Inbox) new RabbitmqTransportKind().open(Loads.of(what), wiring);
    closing.push(inbox);
  }

  /** Sends so many tasks, which are numbered from 0. */
  List<Task> send(int count) throws InterruptedException {
    List<Workload> workloads = List.of(Loads.of(submit, new Phase.Burst(count)));
    var arrivals = new Arrivals(workloads);
    var driver = new Driver(workloads, arrivals, new TaskIds(arrivals, workloads), List.of(inbox));
    RunClock clock = RunClock.startingIn(Duration.ZERO);
    driver.drive(new Endpoint("unused", 1), clock);
    driver.awaitAnswers();
    return driver.tasks(clock.now());
  }

  /** A channel of the target's user, past any fault. */
  Channel target() throws Exception {
    Connection harness = broker().connection;
    return connect(harness.getAddress().getHostAddress(), harness.getPort());
  }

  /** A channel that takes the target's way, through the proxy. */
  Channel targetBehindProxy() throws Exception {
    var entrance = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    Socket server = bench.openAsTarget();
    closing.push(entrance);
    closing.push(server);
    server.setSoTimeout(0);
    var unused =
        Waiting.inBackground(
            "up",
            () -> {
              Socket client = entrance.accept();
              var unusedToo = Waiting.inBackground("down", () -> pass(server, client));
              return pass(client, server);
            });
    return connect("127.0.0.1", entrance.getLocalPort());
  }

  private static long pass(Socket from, Socket to) throws IOException {
    try (to) {
      return from.getInputStream().transferTo(to.getOutputStream());
    }
  }

  private Channel connect(String host, int port) throws Exception {
    var factory = new ConnectionFactory();
    factory.setUri(run.value("it.url"));
    factory.setHost(host);
    factory.setPort(port);
    factory.setAutomaticRecoveryEnabled(false);
    Connection connection = factory.newConnection();
    closing.push(() -> connection.abort(100));
    return connection.createChannel();
  }

  /** Subscribes, acknowledges nothing, and returns what has come so far at any time. */
  static List<Delivery> consume(Channel channel, String queue) throws IOException {
    List<Delivery> got = new CopyOnWriteArrayList<>();
    channel.basicConsume(queue, false, queue, (tag, message) -> got.add(message), tag -> {});
    return got;
  }

  static void until(Callable<Boolean> condition) {
    assertThat(Waiting.until(Duration.ofSeconds(30), condition)).isTrue();
  }

  void watchUntil(Callable<Boolean> condition) {
    until(
        () -> {
          inbox.watch(log);
          return condition.call();
        });
  }

  List<Integer> left() throws InterruptedException {
    return inbox.left(log).stream().boxed().toList();
  }

  @Override
  public void close() throws Exception {
    while (!closing.isEmpty()) {
      closing.pop().close();
    }
    bench.endRun();
  }
}
