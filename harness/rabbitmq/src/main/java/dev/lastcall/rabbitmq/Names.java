package dev.lastcall.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Spelling;
import java.util.Collection;
import java.util.stream.Collectors;

/** What AMQP allows as the name of a queue, an exchange or a header, and as a routing key. */
final class Names {
  static final String TOO_LONG = "is longer than the 255 bytes that RabbitMQ allows.";

  private Names() {}

  static boolean fits(String name) {
    return name.getBytes(UTF_8).length <= 255;
  }

  static void require(Key key, String name) {
    key.require(!name.isBlank(), "is empty.");
    key.require(fits(name), TOO_LONG);
  }

  /** Names for a sentence. */
  static String listed(Collection<String> names) {
    return names.isEmpty()
        ? "none"
        : names.stream().sorted().map(Spelling::quote).collect(Collectors.joining(", "));
  }
}
