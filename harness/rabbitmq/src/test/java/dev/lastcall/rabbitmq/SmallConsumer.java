package dev.lastcall.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.GetResponse;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A target with one worker. Its argument names its habit. Each task takes 100 ms. */
public final class SmallConsumer {
  private static volatile boolean stopping;

  private SmallConsumer() {}

  public static void main(String[] args) throws Exception {
    String habit = args[0];
    var factory = new ConnectionFactory();
    factory.setUri(System.getenv("MQ"));
    Connection connection = factory.newConnection();
    Channel channel = connection.createChannel();
    channel.queueDeclare("jobs", true, false, false, null);
    channel.basicQos(5);
    BlockingQueue<Delivery> waiting = new LinkedBlockingQueue<>();
    if (!habit.equals("polls")) {
      channel.basicConsume(
          "jobs", habit.equals("auto-acks"), (tag, it) -> waiting.add(it), tag -> {});
    }
    var stopped = new CompletableFuture<Boolean>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  stopping = true;
                  stopped.join();
                }));
    try (connection) {
      while (!stopping) {
        GetResponse polled = habit.equals("polls") ? channel.basicGet("jobs", false) : null;
        if (polled != null) {
          waiting.add(new Delivery(polled.getEnvelope(), polled.getProps(), polled.getBody()));
        }
        Delivery next = waiting.poll(20, TimeUnit.MILLISECONDS);
        if (next != null) {
          Thread.sleep(100);
          channel.basicPublish("", "results", null, next.getBody());
          if (!habit.equals("auto-acks")) {
            channel.basicAck(next.getEnvelope().getDeliveryTag(), false);
          }
        }
      }
    } finally {
      stopped.complete(true);
    }
  }
}
