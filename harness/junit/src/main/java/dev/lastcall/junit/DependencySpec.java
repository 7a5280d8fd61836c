package dev.lastcall.junit;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.image.ImageKind;
import dev.lastcall.engine.dependency.postgres.PostgresKind;
import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.dependency.wiremock.WireMockKind;
import dev.lastcall.kafka.KafkaDependency;
import dev.lastcall.mysql.MariadbKind;
import dev.lastcall.mysql.MysqlKind;
import dev.lastcall.rabbitmq.RabbitmqKind;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Records;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that the target calls. */
public abstract sealed class DependencySpec {
  private final Supplier<Dependency> dependency;

  private DependencySpec(Supplier<Dependency> dependency) {
    this.dependency = dependency;
  }

  final Dependency build() {
    return dependency.get();
  }

  private static List<Path> plus(List<Path> paths, String... more) {
    return Stream.concat(paths.stream(), Stream.of(more).map(UserPaths::of)).toList();
  }

  /** A PostgreSQL database. */
  public static final class Postgres extends DependencySpec {
    private final PostgresKind.Postgres postgres;

    Postgres() {
      this(Records.blank(PostgresKind.Postgres.class));
    }

    private Postgres(PostgresKind.Postgres postgres) {
      super(() -> postgres);
      this.postgres = postgres;
    }

    /** Adds SQL files and migration folders, which prepare the database in this order. */
    public Postgres init(String... filesOrFolders) {
      List<Path> init = plus(postgres.init(), filesOrFolders);
      return new Postgres(Records.with(postgres, PostgresKind.Postgres::init, init));
    }

    /** Replaces the default image. */
    public Postgres image(String name) {
      return new Postgres(Records.with(postgres, PostgresKind.Postgres::image, name));
    }
  }

  /** A MySQL or MariaDB database, which needs the dependency {@code lastcall-mysql}. */
  public static final class Mysql extends DependencySpec {
    private final String kind;
    private final List<Path> init;
    private final @Nullable String image;

    Mysql(String kind) {
      this(kind, List.of(), null);
    }

    private Mysql(String kind, List<Path> init, @Nullable String image) {
      super(() -> database(kind, init, image));
      this.kind = kind;
      this.init = init;
      this.image = image;
    }

    /** Adds SQL files and migration folders, which prepare the database in this order. */
    public Mysql init(String... filesOrFolders) {
      return new Mysql(kind, plus(init, filesOrFolders), image);
    }

    /** Replaces the default image. */
    public Mysql image(String name) {
      return new Mysql(kind, init, name);
    }

    private static Dependency database(String kind, List<Path> init, @Nullable String image) {
      // Says which dependency to add, before a class of it is needed.
      DatabaseProduct.named(kind);
      if (kind.equals("mysql")) {
        return new MysqlKind.Mysql(init, image);
      }
      return new MariadbKind.Mariadb(init, image);
    }
  }

  /** A Kafka broker, which needs the dependency {@code lastcall-kafka}. */
  public static final class Kafka extends DependencySpec {
    private final KafkaDependency kafka;

    Kafka() {
      this(Records.blank(KafkaDependency.class));
    }

    private Kafka(KafkaDependency kafka) {
      super(() -> kafka);
      this.kafka = kafka;
    }

    /** Adds a topic, which exists before the target starts. */
    public Kafka topic(String name, int partitions) {
      Map<String, Integer> topics = new LinkedHashMap<>(kafka.topics());
      topics.put(name, partitions);
      return new Kafka(kafka.with(KafkaDependency::topics, topics));
    }

    /** Replaces the default image. */
    public Kafka image(String name) {
      return new Kafka(kafka.with(KafkaDependency::image, name));
    }
  }

  /** A RabbitMQ broker, which needs the dependency {@code lastcall-rabbitmq}. */
  public static final class Rabbitmq extends DependencySpec {
    private final RabbitmqKind.Rabbitmq rabbitmq;

    Rabbitmq() {
      this(Records.blank(RabbitmqKind.Rabbitmq.class));
    }

    private Rabbitmq(RabbitmqKind.Rabbitmq rabbitmq) {
      super(() -> rabbitmq);
      this.rabbitmq = rabbitmq;
    }

    /** Adds durable queues, for a target that does not declare them itself. */
    public Rabbitmq queues(String... names) {
      List<String> all = Stream.concat(rabbitmq.queues().stream(), Stream.of(names)).toList();
      return new Rabbitmq(rabbitmq.with(RabbitmqKind.Rabbitmq::queues, all));
    }

    /** Replaces the default image. */
    public Rabbitmq image(String name) {
      return new Rabbitmq(rabbitmq.with(RabbitmqKind.Rabbitmq::image, name));
    }
  }

  /** A WireMock server. */
  public static final class Http extends DependencySpec {
    private final WireMockKind.Http http;

    Http() {
      this(Records.blank(WireMockKind.Http.class));
    }

    private Http(WireMockKind.Http http) {
      super(() -> http);
      this.http = http;
    }

    /**
     * Serves HTTPS. The target trusts it through {@code ${NAME.truststore}} or {@code
     * ${NAME.ca-file}}.
     */
    public Http tls() {
      return new Http(Records.with(http, WireMockKind.Http::tls, true));
    }

    /** A folder of WireMock mappings. */
    public Http stubs(String folder) {
      return new Http(Records.with(http, WireMockKind.Http::stubs, UserPaths.of(folder)));
    }

    /** Replaces the default image. */
    public Http image(String name) {
      return new Http(Records.with(http, WireMockKind.Http::image, name));
    }
  }

  /** Any other image. */
  public static final class Image extends DependencySpec {
    private final ImageKind.Image image;

    Image(String name, int port) {
      this(new ImageKind.Image(name, port, Map.of(), List.of()));
    }

    private Image(ImageKind.Image image) {
      super(() -> image);
      this.image = image;
    }

    /** Adds an environment variable. */
    public Image env(String name, String value) {
      Map<String, String> env = new LinkedHashMap<>(image.env());
      env.put(name, value);
      return new Image(Records.with(image, ImageKind.Image::env, Collections.unmodifiableMap(env)));
    }

    /** Adds arguments. */
    public Image args(String... args) {
      List<String> all = Stream.concat(image.args().stream(), Stream.of(args)).toList();
      return new Image(Records.with(image, ImageKind.Image::args, all));
    }
  }

  /** The id is asked for late, as a chain may be made before its container starts. */
  static final class Running extends DependencySpec {
    Running(Supplier<@Nullable String> containerId, int port) {
      super(() -> running(containerId.get(), port));
    }

    private static Dependency running(@Nullable String id, int port) {
      String problem = "the container for port " + port + " is not running.";
      Key.of("dependencies").require(id != null, problem + " Start it before the scenario.");
      return new Dependency.Running(requireNonNull(id), port);
    }
  }
}
