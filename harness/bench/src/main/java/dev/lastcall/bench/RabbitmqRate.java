package dev.lastcall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import dev.lastcall.engine.broker.Brokers;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.WarmUp;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.rabbitmq.RabbitmqSpec;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The highest open-loop rate that Lastcall holds into RabbitMQ while it watches each delivery,
 * beside amqp-client in a bare loop on a broker that traces nothing. Both have confirms, and a
 * consumer that drops each message.
 */
final class RabbitmqRate {
  private static final int SECONDS = Integer.getInteger("seconds", 10);
  private static final double LAG_LIMIT_MILLIS = 10;
  private static final double CONFIRM_LIMIT_MILLIS = 500;
  private static final int STEPS = 10;
  private static final String QUEUE = "jobs";

  private RabbitmqRate() {}

  static void run(Workshop workshop) throws Exception {
    try (ServiceRuntime runtime = Runtimes.open("container")) {
      double bare;
      Endpoint broker;
      try (Stage stage = runtime.stage()) {
        Lease lease = stage.lease(new RabbitmqSpec(), Reach.DIRECT);
        broker = lease.address().outside();
        String login = RabbitmqSpec.ADMIN + ":" + lease.password();
        String url = "amqp://" + login + "@" + broker.authority();
        bare = Math.max(bareLoop(url), bareLoop(url));
      }
      Workshop.say("closed loop: amqp-client %.0f/s", bare);
      int held = 0;
      for (int step = 2, misses = 0; step <= STEPS && misses < 2; step++) {
        int rate = 100 * (int) (bare * step / STEPS / 100);
        try (Stage stage = runtime.stage()) {
          boolean holds = holds(stage, scenario(workshop, rate), broker, rate);
          held = holds ? rate : held;
          misses = holds ? 0 : misses + 1;
        }
      }
      Workshop.say("held: Lastcall %d/s, which is %.2f of amqp-client", held, held / bare);
    }
  }

  private static double bareLoop(String url) throws Exception {
    byte[] body = "{\"id\": \"k3f9-1234\"}".getBytes(UTF_8);
    try (Connection consumer = consume(url);
        Connection publisher = connect(url)) {
      Channel channel = publisher.createChannel();
      var room = new Semaphore(Driver.MOST_OPEN);
      var open = new ConcurrentSkipListSet<Long>();
      channel.addConfirmListener(
          (tag, multiple) -> {
            Set<Long> done = open.subSet(multiple ? 0 : tag, true, tag, true);
            int count = done.size();
            done.clear();
            room.release(count);
          },
          (tag, multiple) -> {});
      channel.confirmSelect();
      long start = System.nanoTime();
      int sent = 0;
      for (; Workshop.secondsSince(start) < SECONDS; sent++) {
        room.acquire();
        open.add(channel.getNextPublishSeqNo());
        channel.basicPublish("", QUEUE, true, MessageProperties.PERSISTENT_TEXT_PLAIN, body);
      }
      channel.waitForConfirmsOrDie(60_000);
      Channel counter = consumer.createChannel();
      if (!Waiting.until(Duration.ofMinutes(1), () -> counter.messageCount(QUEUE) == 0)) {
        throw new IllegalStateException("The consumer fell a minute behind");
      }
      return sent / Workshop.secondsSince(start);
    }
  }

  private static Scenario scenario(Workshop workshop, int rate) throws IOException {
    String text =
        """
        target: {command: [unused]}
        dependencies: {mq: rabbitmq}
        submit: {rabbitmq: {to: mq, queue: %s, body: '{"id": "${id}"}'}}
        outcomes: {log: 'done ${id}'}
        load: [{rate: %s/s, for: %ss}]
        """;
    return ScenarioReader.read(workshop.write("rate.yaml", text.formatted(QUEUE, rate, SECONDS)));
  }

  @SuppressWarnings("try") // The consumer only has to be there.
  private static boolean holds(Stage stage, Scenario scenario, Endpoint broker, int rate)
      throws Exception {
    List<Workload> workloads = scenario.workloads();
    var arrivals = new Arrivals(workloads);
    WarmUp.transports(workloads, arrivals);
    try (Dependencies run = Dependencies.start(stage, scenario, System::getenv);
        Connection consumer =
            consume(run.value("mq.url").replaceFirst("@.*", "@" + broker.authority()));
        Transport transport =
            TransportKind.of(workloads.get(0).submit())
                .open(workloads.get(0), new Wiring(run::value, () -> "", run::get))) {
      var driver = new Driver(workloads, arrivals, new TaskIds(arrivals, workloads), List.of(transport));
      RunClock clock = RunClock.startingIn(Duration.ofMillis(200));
      var brokers = new Brokers(workloads, arrivals, driver, clock);
      brokers.watch();
      var watching = new AtomicBoolean(true);
      CompletableFuture<Boolean> watcher =
          Waiting.inBackground(
              "brokers",
              () -> {
                for (; watching.get(); Thread.sleep(50)) {
                  brokers.watch();
                }
                return true;
              });
      driver.drive(broker, clock);
      driver.awaitAnswers();
      watching.set(false);
      watcher.join();
      List<Task> tasks = driver.tasks(clock.now());
      double lag = Workshop.percentile(0.99, tasks.stream().mapToDouble(it -> (it.sent() - it.due()) / 1e3));
      double confirmed = Workshop.percentile(0.99, tasks.stream().mapToDouble(it -> (it.answered() - it.due()) / 1e3));
      Workshop.say("  lastcall at %d/s: p99 lag %.1f ms, confirmed in %.1f ms", rate, lag, confirmed);
      return tasks.stream().allMatch(task -> task.answer() == Answer.ACCEPTED)
          && lag < LAG_LIMIT_MILLIS
          && confirmed < CONFIRM_LIMIT_MILLIS;
    }
  }

  private static Connection consume(String url) throws Exception {
    Connection connection = connect(url);
    Channel channel = connection.createChannel();
    channel.queueDeclare(QUEUE, true, false, false, null);
    channel.basicConsume(QUEUE, true, (tag, message) -> {}, tag -> {});
    return connection;
  }

  private static Connection connect(String url) throws Exception {
    var factory = new ConnectionFactory();
    factory.setUri(url);
    return factory.newConnection();
  }
}
