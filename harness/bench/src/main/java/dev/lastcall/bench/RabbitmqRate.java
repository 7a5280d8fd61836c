package dev.lastcall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConfirmCallback;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.rabbitmq.RabbitmqSpec;
import dev.lastcall.scenario.Scenario;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/**
 * Lastcall, which watches each delivery, beside amqp-client on a broker that traces nothing. Both
 * have confirms, and a consumer that drops each message. A second bare loop shows how much of the
 * difference is the broker's own tracing.
 */
@SuppressWarnings("try") // A consumer only has to be there.
final class RabbitmqRate {
  private static final String QUEUE = "jobs";
  private static final String KEYS =
      """
      dependencies: {mq: rabbitmq}
      submit: {rabbitmq: {to: mq, queue: jobs, body: '{"id": "${id}"}'}}
      outcomes: {log: 'done ${id}'}
      """;

  private RabbitmqRate() {}

  static void run(Workshop workshop) throws Exception {
    try (ServiceRuntime runtime = Runtimes.open("container")) {
      double bare;
      Endpoint broker;
      String admin;
      try (Stage stage = runtime.stage()) {
        Lease lease = stage.lease(new RabbitmqSpec(), Reach.DIRECT);
        broker = lease.address().outside();
        admin = "amqp://" + RabbitmqSpec.ADMIN + ":" + lease.password() + "@" + broker.authority();
        bare = bareLoop(admin, admin);
      }
      try (Stage stage = runtime.stage();
          Dependencies run = start(stage, TransportRate.scenario(workshop, KEYS, 1))) {
        double traced = bareLoop(admin, targetsUrl(run, broker));
        Workshop.say("closed loop, with the broker's tracer on: amqp-client %.0f/s", traced);
      }
      TransportRate.climb(
          "amqp-client",
          bare,
          rate -> holds(runtime, TransportRate.scenario(workshop, KEYS, rate), broker));
    }
  }

  private static double bareLoop(String publisherUrl, String consumerUrl) throws Exception {
    byte[] body = "{\"id\": \"k3f9-1234\"}".getBytes(UTF_8);
    try (Connection consumer = consume(consumerUrl);
        Connection publisher = connect(publisherUrl)) {
      Channel channel = publisher.createChannel();
      var open = new ConcurrentSkipListMap<Long, Consumer<Boolean>>();
      channel.addConfirmListener(settle(open, true), settle(open, false));
      channel.confirmSelect();
      return TransportRate.closedLoop(
          Driver.MOST_OPEN,
          done -> {
            open.put(channel.getNextPublishSeqNo(), done);
            channel.basicPublish("", QUEUE, true, MessageProperties.PERSISTENT_TEXT_PLAIN, body);
          });
    }
  }

  private static ConfirmCallback settle(NavigableMap<Long, Consumer<Boolean>> open, boolean taken) {
    return (tag, multiple) -> {
      var settled = open.subMap(multiple ? 0 : tag, true, tag, true);
      settled.values().forEach(done -> done.accept(taken));
      settled.clear();
    };
  }

  private static boolean holds(ServiceRuntime runtime, Scenario scenario, Endpoint broker)
      throws Exception {
    try (Stage stage = runtime.stage();
        Dependencies run = start(stage, scenario);
        Connection consumer = consume(targetsUrl(run, broker))) {
      return TransportRate.holds(scenario, new Wiring(run::value, () -> "", run::get), broker);
    }
  }

  private static Dependencies start(Stage stage, Scenario scenario) {
    return Dependencies.start(stage, scenario, System::getenv);
  }

  private static String targetsUrl(Dependencies run, Endpoint broker) {
    return run.value("mq.url").replaceFirst("@.*", "@" + broker.authority());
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
