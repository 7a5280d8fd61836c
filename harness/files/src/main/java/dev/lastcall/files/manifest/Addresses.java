package dev.lastcall.files.manifest;

import dev.lastcall.scenario.Setting;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether a setting names another system. It errs towards yes, since a setting that is left
 * out is listed, and a flood that reaches a real system cannot be taken back.
 *
 * @param neighbours the names of the manifest's objects, other than the target's own
 */
record Addresses(Set<String> neighbours) {
  private static final String PRODUCTS =
      "postgres|postgresql|pgbouncer|mysql|mariadb|mongo|mongodb|redis|memcached|kafka|zookeeper|rabbitmq|nats|elasticsearch|cassandra|consul|vault|minio";
  private static final Pattern SPELLED_OUT =
      Pattern.compile(
          String.join(
              "|",
              "(?i)(?<!file)://|file://[^/]|(?<![\\w:/])//\\w",
              "\\b(jdbc|r2dbc|arn|unix|dns):|\\.sock\\b|\\blocalhost\\b",
              // IPv4 and IPv6
              "(?<![\\d.])(?!0\\.0\\.0\\.0(?!\\d))\\d{1,3}(\\.\\d{1,3}){3}",
              "(?<![\\w:])([0-9a-f]{1,4}(:[0-9a-f]{1,4}){0,6}::|::[0-9a-f]{1,4}\\b|([0-9a-f]{1,4}:){7})",
              // host:port
              "(?<![\\w.-])[a-z][\\w.-]*+:\\d{2,5}(?![\\w.])"));
  private static final Pattern DOTTED =
      Pattern.compile("(?<![\\w./-])([\\w.][\\w.-]*+)(=|[\"']\\s*:|:\\s)?");
  private static final Pattern TOP_LEVEL =
      Pattern.compile(
          "(?i)com|net|org|io|dev|cloud|app|co|edu|gov|local|internal|svc|lan|corp|consul|example");
  private static final Pattern NOT_A_HOST =
      Pattern.compile(
          // A class, a package, a file, a version or a locale
          "[\\w.]+\\.[A-Z]\\w*[a-z]\\w*|(com|org|io|net)\\.[\\w.]+"
              + "|.*\\.(jar|war|ya?ml|json|xml|properties|conf|cfg|ini|toml|txt|csv|sql|log|pid|js|mjs|rb|dll|hprof|jfr|jsa)"
              + "|[\\w-]+\\.(sh|py)|v?\\d+\\.\\d[\\w.-]*|.*\\.(?i:utf-?8)");
  private static final Pattern ANY_INTERFACE =
      Pattern.compile("(0\\.0\\.0\\.0|\\[?::]?|\\*|)(:\\d+)?");
  private static final Pattern ANYWHERE_IN_NAME =
      Pattern.compile(
          "\\w*(hosts?|hostnames?|urls?|addrs?|address|addresses)|uris?|dsn|fqdn|ips?|buckets?|sqs|sns|kinesis|dynamo(db)?|pubsub");
  private static final Pattern AT_END_OF_NAME =
      Pattern.compile(
          "h|\\w*servers?|endpoints?|brokers?|nodes?|peers?|seeds?|members|points|bootstrap|quorum|cluster|master|primary|replicas?|proxy|upstreams?|backends?|gateway|domain|remote|target|services?|svc|api|registry|collector|connect|connection|\\w*source|instance|relay|smtp|ldap|amqp|statsd|"
              + PRODUCTS);
  private static final Pattern TRAILING =
      Pattern.compile("(?i)[_.-]?(names?|list|string|str|dns)$");
  private static final Pattern OWN_NAME =
      Pattern.compile("(otel|dd|k|elasticapm)?servicename|(spring)?app(lication)?name");
  private static final Pattern USUAL_HOST =
      Pattern.compile("(.*-)?(db|svc|service|headless|" + PRODUCTS + ")(-.*)?");
  private static final Pattern CLIENT =
      Pattern.compile(
          "(?<![\\w.=-])(curl|wget|nc|ncat|netcat|socat|telnet|ssh|ping|nslookup|psql|pg_isready|mysqladmin|redis-cli|grpcurl|kubectl|consul|etcdctl|aws|gcloud|wait-for[\\w.-]*+)(?=\\s|$)|/dev/tcp/");

  boolean namedBy(Setting setting) {
    return SPELLED_OUT.matcher(setting.value()).find()
        || setting.withNested().anyMatch(it -> hasDnsName(it) || isBareHost(it));
  }

  /** Whether a script runs a network client, whose host may be any bare word. */
  static boolean runsClient(String script) {
    return CLIENT.matcher(script).find();
  }

  private static boolean hasDnsName(Setting setting) {
    return DOTTED
        .matcher(setting.value())
        .results()
        .anyMatch(found -> isDnsName(found.group(1), found.group(2) != null || setting.isLabel()));
  }

  /** A key or a label often has dots, so it counts only if it ends as a domain does. */
  private static boolean isDnsName(String text, boolean keyOrLabel) {
    String name = text.replaceFirst("\\.$", "");
    int dot = name.lastIndexOf('.');
    String last = name.substring(dot + 1);
    if (dot < 1 || !last.matches("[A-Za-z].*") || name.matches("(javax?|jdk|sun)\\..*")) {
      return false;
    }
    boolean javaName = name.matches("(com|org)\\..*");
    return (TOP_LEVEL.matcher(last).matches() && !javaName)
        || !(keyOrLabel || NOT_A_HOST.matcher(name).matches());
  }

  private boolean isBareHost(Setting setting) {
    String value = setting.value().strip().toLowerCase(Locale.ROOT);
    if (setting.isPlain()
        || ANY_INTERFACE.matcher(value).matches()
        || OWN_NAME.matcher(setting.key()).matches()) {
      return false;
    }
    Setting stem = new Setting(TRAILING.matcher(setting.name()).replaceFirst(""), value);
    // In JSON, "server": {...} is a group of settings, and "servers": [{...}] a list of hosts.
    boolean group = value.startsWith("{") && !setting.name().endsWith("s");
    if (setting.nameHas(ANYWHERE_IN_NAME) || (stem.nameEndsIn(AT_END_OF_NAME) && !group)) {
      return true;
    }
    return !setting.isLabel()
        && Stream.of(value.split("[,;]\\s*"))
            .map(item -> item.replaceFirst("(?s)/.*", ""))
            .anyMatch(
                host ->
                    neighbours.contains(host)
                        || (host.matches("[a-z0-9][a-z0-9-]{0,62}")
                            && USUAL_HOST.matcher(host).matches()));
  }
}
