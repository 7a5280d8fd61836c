package dev.lastcall.rabbitmq;

import static dev.lastcall.scenario.Spelling.quote;
import static java.util.Objects.requireNonNullElse;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/** Where a workload's messages go, and what keeps them from the target. */
record Entrance(RunningBroker broker, RabbitmqSubmit submit, MessageTemplate template) {
  Set<String> queues(Topology topology) {
    return topology.route(template.exchange, template.fixedKey);
  }

  Optional<String> whyNotConsuming() {
    Topology topology = broker.topology();
    Set<String> queues = queues(topology);
    if (!queues.isEmpty() && !consumesAny(queues)) {
      broker.lookForPolls();
    }
    for (String queue : queues) {
      if (topology.type(queue).equals("stream") && consumesAny(Set.of(queue))) {
        throw new SetupException(
            "Queue %s is a stream, which keeps no account of what its consumers have done. Use a classic or a quorum queue."
                .formatted(quote(queue)));
      }
    }
    if (consumesAny(queues)) {
      return Optional.empty();
    }
    if (!broker.sessions.connected()) {
      return Optional.of(
          "It is not connected to the broker. Pass it ${%s.url}, or ${%<s.host}, ${%<s.port}, ${%<s.user} and ${%<s.password}."
              .formatted(submit.broker()));
    }
    return Optional.of(
        queues.isEmpty()
            ? whyUnrouted(topology)
            : "It does not consume from %s. The queues that it consumes: %s."
                .formatted(
                    Names.listed(queues), Names.listed(broker.sessions.consumedInThisLife())));
  }

  private boolean consumesAny(Set<String> queues) {
    return !Collections.disjoint(queues, broker.sessions.consumedInThisLife());
  }

  private String whyUnrouted(Topology topology) {
    String queue = submit.queue();
    String exchange = template.exchange;
    if (queue != null) {
      return "The broker has no queue %s. %s"
          .formatted(quote(queue), Spelling.advice(queue, topology.queues()));
    }
    if (!topology.exchanges().contains(exchange)) {
      return "The broker has no exchange %s. %s"
          .formatted(quote(exchange), Spelling.advice(exchange, topology.exchanges()));
    }
    return "Exchange %s routes the key %s to no queue. The keys that are bound to it: %s."
        .formatted(
            quote(exchange),
            quote(requireNonNullElse(submit.routingKey(), "")),
            Names.listed(topology.keys(exchange)));
  }
}
