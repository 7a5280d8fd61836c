package dev.lastcall.junit;

import dev.lastcall.rabbitmq.RabbitmqSubmit;
import dev.lastcall.scenario.Submit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The RabbitMQ message that is one task. */
public final class RabbitmqSpec extends TransportSpec<RabbitmqSpec> {
  private RabbitmqSpec(Function<Submit, Submit> edits) {
    super(RabbitmqSubmit.class, edits);
  }

  static RabbitmqSpec to(
      String broker,
      @Nullable String queue,
      @Nullable String exchange,
      @Nullable String routingKey) {
    return new RabbitmqSpec(
        submit ->
            ((RabbitmqSubmit) submit)
                .with(RabbitmqSubmit::broker, broker)
                .with(RabbitmqSubmit::queue, queue)
                .with(RabbitmqSubmit::exchange, exchange)
                .with(RabbitmqSubmit::routingKey, routingKey));
  }

  /** The message's body, instead of {@code ${id}} alone. */
  public RabbitmqSpec body(String text) {
    return with(RabbitmqSubmit::body, text);
  }

  @Override
  RabbitmqSpec of(Function<Submit, Submit> all) {
    return new RabbitmqSpec(all);
  }
}
