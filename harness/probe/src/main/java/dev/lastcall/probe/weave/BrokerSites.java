package dev.lastcall.probe.weave;

import dev.lastcall.probe.watch.Signal;
import java.util.List;

/**
 * Where the clients of Kafka and RabbitMQ, and Spring's containers for them, are woven. No site is
 * needed: with a release that lacks them there are no receipts, as with any other client.
 */
final class BrokerSites extends SiteTable {

  BrokerSites() {
    kafka();
    rabbitmq();
    spring();
  }

  /** Both group protocols are behind KafkaConsumer. */
  private void kafka() {
    String home = "org/apache/kafka/clients/consumer/";
    for (String consumer : List.of("KafkaConsumer", "KafkaShareConsumer")) {
      in(home + consumer)
          .ifThere(entry("poll(Ljava/time/Duration;", NOTHING, Signal.POLLING))
          .ifThere(returning("poll(Ljava/time/Duration;", TOP, Signal.RECORDS_POLLED))
          .ifThere(entry("poll(J", NOTHING, Signal.POLLING))
          .ifThere(returning("poll(J", TOP, Signal.RECORDS_POLLED))
          .ifThere(entry("close(", NOTHING, Signal.POLLING));
    }
    in(home + "ConsumerRecords$ConcatenatedIterable$1")
        .ifThere(returning("makeNext(", TOP, Signal.RECORD_REACHED));
    in(home + "ConsumerRecord").ifThere(entry("value(", NOTHING, Signal.RECORD_READ));
  }

  /** Each call to a consumer is a runnable, which a worker of the connection's runs. */
  private void rabbitmq() {
    String home = "com/rabbitmq/client/impl/";
    in(home + "ConsumerWorkService$WorkPoolRunnable")
        .ifThere(before("run(", "run", TOP, Signal.DELIVERING))
        .ifThere(after("run(", "run", NOTHING, Signal.REQUEST_LEFT))
        .ifThere(exit("run(", Signal.REQUEST_LEFT));
    in(home + "ChannelN")
        .ifThere(entry("basicGet(", NOTHING, Signal.POLLING))
        .ifThere(returning("basicGet(", TOP, Signal.MESSAGE_GOT));
  }

  private void spring() {
    in("org/springframework/kafka/listener/KafkaMessageListenerContainer$ListenerConsumer")
        .aroundIfThere("doInvokeRecordListener(", 1, Signal.LISTENING, Signal.REQUEST_LEFT);
    in("org/springframework/amqp/rabbit/listener/AbstractMessageListenerContainer")
        .aroundIfThere("executeListener(", 2, Signal.LISTENING, Signal.REQUEST_LEFT);
  }
}
