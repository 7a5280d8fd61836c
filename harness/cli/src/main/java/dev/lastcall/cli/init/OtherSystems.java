package dev.lastcall.cli.init;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps the flood from the systems that a service calls: with a stub, or else with a warning. */
record OtherSystems(Examined service, Overrides overrides, Block dependencies) {
  private static final Pattern URL =
      Pattern.compile("(?s)https?://(?:[^/]*@)?(([^/:?#]*)[^/?#]*).*");
  private static final Pattern NOT_CALLED =
      Pattern.compile(
          "(?i)cors|origin|springdoc|swagger|openapi|^info\\.|^java_|redirect|audience|issuer$|frontend");
  private static final Pattern NOT_STUBBED =
      Pattern.compile("(?i)issuer|jwk|oidc|oauth|auth-server|\\[");
  private static final Pattern SAYS_NOTHING =
      Pattern.compile(
          "|ur[li]|base|baseurl|endpoint|host|api|client|rest|mp|service|http|env|data|setup|db\\d*|\\d.*");

  /** A system, and the patterns for the jar and the package of its client. */
  private record Client(String system, String artifact, String folder) {}

  private static final List<Client> CLIENTS =
      List.of(
          new Client(
              "Redis",
              "lettuce-core|jedis|redisson|vertx-redis-client",
              "io/lettuce|redis/clients"),
          new Client("Kafka", "kafka-clients", "org/apache/kafka/clients"),
          new Client("RabbitMQ", "amqp-client", "com/rabbitmq/client"),
          new Client("MongoDB", "mongodb-driver-core", "com/mongodb"),
          new Client("mail", "angus-mail|jakarta\\.mail|vertx-mail-client", "jakarta/mail"),
          new Client("AWS", "aws-core|aws-java-sdk-core", "software/amazon/awssdk"));

  void write() {
    Map<String, String> stubs = new HashMap<>();
    for (AppConfig.Entry entry : service.config().entries()) {
      Matcher url = URL.matcher(service.config().value(entry));
      if (!url.matches()
          || NOT_CALLED.matcher(entry.name()).find()
          || service.deployment().starts(url.group(2))) {
        continue;
      }
      if (NOT_STUBBED.matcher(entry.name()).find()) {
        dependencies.todo(
            "The service will call the address of "
                + entry.origin()
                + ". Replace it in env if that is a real system.");
        continue;
      }
      if (!stubs.containsKey(url.group(1))) {
        String name = service.deployment().freeName(name(entry.name()));
        name = stubs.containsValue(name) ? name + (stubs.size() + 1) : name;
        stubs.put(url.group(1), name);
        dependencies.put(name, "http", "answers 200 with no body in place of " + entry.origin());
      }
      overrides.set(entry.name(), "${" + stubs.get(url.group(1)) + ".url}", "");
    }
    List<String> others =
        CLIENTS.stream()
            .filter(it -> service.contents().has(it.artifact(), it.folder()))
            .map(Client::system)
            .toList();
    if (!others.isEmpty() && service.deployment().kind() != Deployment.Kind.COMPOSE) {
      dependencies.todo(
          "It has a client for "
              + String.join(" and ", others)
              + ". Add a dependency and name it in env, so that the flood reaches no real system.");
    }
  }

  /** The last word that says something: "payments" for app.payments.base-url. */
  private static String name(String setting) {
    return Stream.of(setting.toLowerCase(Locale.ROOT).split("[^a-z0-9]"))
        .filter(SAYS_NOTHING.asMatchPredicate().negate())
        .reduce("api", (earlier, later) -> later);
  }
}
