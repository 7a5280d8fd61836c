package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.Consumers.use;
import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.named;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BiConsumer;

/** Consumers, each of which gets three tasks and has a pool named after it. */
final class RabbitTasks {
  private final String run;
  private final Channel channel;
  final ConnectionFactory factory = new ConnectionFactory();

  RabbitTasks(String run, String url) throws Exception {
    this.run = run;
    factory.setUri(url);
    channel = factory.newConnection().createChannel();
    channel.confirmSelect();
  }

  void run() throws Exception {
    consume(30, pool("delivered-"), (body, pool) -> pool.execute(NOTHING));
    List<String> buffer = new ArrayList<>();
    consume(
        33,
        pool("buffered-"),
        (body, pool) -> {
          buffer.add(body);
          if (buffer.size() == 3) {
            buffer.forEach(each -> pool.execute(() -> use(each)));
            pool.execute(() -> use(buffer));
          }
        });
    consume(
        36,
        Blocked.waitingPool("stuffed-"),
        (body, pool) -> pool.execute(() -> Blocked.slowly(body, 36)));
    get();
  }

  /** Publishes tasks, and returns the queue. */
  String publish(int first, int count) throws Exception {
    String queue = channel.queueDeclare(run + first, true, false, false, null).getQueue();
    for (int task = first; task < first + count; task++) {
      var head = new AMQP.BasicProperties.Builder().headers(Map.of(Consumers.HEADER, "" + task));
      channel.basicPublish("", queue, head.build(), Consumers.body(task).getBytes(UTF_8));
    }
    channel.waitForConfirmsOrDie();
    return queue;
  }

  private void consume(
      int first, ThreadPoolExecutor pool, BiConsumer<String, ThreadPoolExecutor> callback)
      throws Exception {
    CountDownLatch handed = new CountDownLatch(3);
    channel.basicConsume(
        publish(first, 3),
        true,
        (tag, delivery) -> {
          callback.accept(new String(delivery.getBody(), UTF_8), pool);
          handed.countDown();
        },
        tag -> {});
    handed.await();
    finish(pool);
  }

  /** Asks for each message, and passes it to a worker through a queue of its own. */
  private void get() throws Exception {
    String queue = publish(39, 3);
    BlockingQueue<GetResponse> own = new LinkedBlockingQueue<>();
    for (int i = 0; i < 3; i++) {
      own.put(channel.basicGet(queue, true));
    }
    Runnable work =
        () -> {
          while (own.poll() != null) {
            use();
          }
        };
    Thread worker = named("got-").newThread(work);
    worker.start();
    worker.join();
  }
}
