package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.halt;

import java.util.logging.LogManager;

/** Consumes from real brokers in every style, in one JVM. It runs on two generations of clients. */
public final class Consumers {
  static final String HEADER = "X-Lastcall-Task";

  private Consumers() {}

  /** Takes a name for its topics and queues, Kafka's address and RabbitMQ's URL. */
  public static void main(String[] args) {
    try {
      LogManager.getLogManager().reset();
      KafkaTasks kafka = new KafkaTasks(args[0], args[1]);
      RabbitTasks rabbit = new RabbitTasks(args[0], args[2]);
      kafka.run();
      rabbit.run();
      SpringListeners.run(kafka, rabbit);
      halt();
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  /** A message's body, with an id of the task's and one that every message has. */
  static String body(int task) {
    return "{\"id\":\"k7q2-" + (task + 1) + "\",\"shop\":123456789}";
  }

  /** A copy of the id, as a parser makes. */
  static String id(String body) {
    return body.substring(7, body.indexOf('"', 7));
  }

  static void use(Object... parts) {}

  /** What a body is parsed into. */
  static final class Order {
    String id;

    Order(String body) {
      id = id(body);
    }
  }
}
