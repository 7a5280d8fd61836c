package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.Consumers.use;
import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;

import dev.lastcall.engine.probe.subjects.Consumers.Order;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;
import org.springframework.amqp.rabbit.annotation.EnableRabbit;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.config.DirectRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.config.SimpleRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.kafka.annotation.EnableKafka;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;

/** Annotated listeners, each of which gets three tasks and has a pool named after it. */
@EnableAsync
@EnableKafka
@EnableRabbit
class SpringListeners {
  private static final CountDownLatch HANDED = new CountDownLatch(12);
  private static final ThreadPoolExecutor RECORDS = pool("listener-");
  private static final ThreadPoolExecutor BATCHES = pool("async-");
  private static final ThreadPoolExecutor SIMPLE = pool("simple-");
  private static final ThreadPoolExecutor DIRECT = pool("direct-");

  static class Orders {
    @Async("async")
    void ship(Order order) {
      use(order);
    }
  }

  private final Orders orders;

  SpringListeners(Orders orders) {
    this.orders = orders;
  }

  static void run(KafkaTasks kafka, RabbitTasks rabbit) throws Exception {
    Map<String, Object> names =
        Map.of(
            "records", kafka.publish("records", 50, 3),
            "batches", kafka.publish("batches", 53, 3),
            "simple", rabbit.publish(56, 3),
            "direct", rabbit.publish(59, 3));
    var records = new ConcurrentKafkaListenerContainerFactory<String, String>();
    records.setConsumerFactory(new DefaultKafkaConsumerFactory<>(kafka.settings));
    var simple = new SimpleRabbitListenerContainerFactory();
    var direct = new DirectRabbitListenerContainerFactory();
    simple.setConnectionFactory(new CachingConnectionFactory(rabbit.factory));
    direct.setConnectionFactory(new CachingConnectionFactory(rabbit.factory));

    var spring = new AnnotationConfigApplicationContext(); // Its consumers end with the JVM.
    spring.getEnvironment().getPropertySources().addFirst(new MapPropertySource("names", names));
    Map.of("kafka", records, "simple", simple, "direct", direct, "async", BATCHES)
        .forEach(spring.getBeanFactory()::registerSingleton);
    spring.register(SpringListeners.class, Orders.class);
    spring.refresh();
    HANDED.await();
    for (var pool : List.of(RECORDS, BATCHES, SIMPLE, DIRECT)) {
      finish(pool);
    }
  }

  @KafkaListener(topics = "${records}", groupId = "${records}", containerFactory = "kafka")
  void record(String body) {
    RECORDS.execute(NOTHING);
    HANDED.countDown();
  }

  @KafkaListener(
      topics = "${batches}",
      groupId = "${batches}",
      containerFactory = "kafka",
      batch = "true")
  void batch(List<String> bodies) {
    for (String body : bodies) {
      orders.ship(new Order(body));
      HANDED.countDown();
    }
  }

  @RabbitListener(queues = "${simple}", containerFactory = "simple")
  void simple(byte[] body) {
    SIMPLE.execute(NOTHING);
    HANDED.countDown();
  }

  @RabbitListener(queues = "${direct}", containerFactory = "direct")
  void direct(byte[] body) {
    DIRECT.execute(NOTHING);
    HANDED.countDown();
  }
}
