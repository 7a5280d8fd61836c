package dev.lastcall.scenario;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** What a key's value can be: how its text is read and written, its rule, and its JSON Schema. */
@SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
public enum KeyType {
  /** Whichever of the others the Java type implies. */
  INFERRED("{}", text -> text),
  /** One of an enum's constants. */
  CONSTANT("{}", Object.class::cast, it -> Words.of((Enum<?>) it), KeyType::any),
  /** Not empty, and with no space around it. */
  TEXT("{type: [string, number, boolean]}", text -> text),
  /** As typed, and maybe empty. */
  LITERAL("{type: [string, number, boolean, 'null']}", text -> text),
  /** One of a program's words, as typed. */
  WORD(LITERAL.schema, text -> text, TargetRules::word),
  /** As typed, less the line break that ends a YAML block. */
  LINE("{type: string}", text -> text.replaceFirst("\n$", "")),
  FLAG("{type: boolean}", Units::flag),
  LONG("{type: integer}", Units::whole),
  INTEGER("{type: integer}", Units::integer),
  COUNT(
      "{type: integer, minimum: 1}",
      Units::integer,
      (key, count) -> key.require(count > 0, "must be at least 1.")),
  PORT(
      "{type: integer, minimum: 1, maximum: 65535}",
      Units::integer,
      (key, port) -> key.require(port >= 1 && port <= 65_535, "must be from 1 to 65535.")),
  TARGET_PORT(PORT.schema, TargetRules::fixedPort, PORT.rule::accept),
  RELEASE(
      "{type: integer, minimum: 8, maximum: 99}",
      Units::integer,
      (key, java) -> key.require(java >= 8 && java <= 99, "must be a Java release, such as 21.")),
  TIME(
      "{anyOf: [{type: string, pattern: '^[0-9.].*[A-Za-z]$|^0$'}, {const: 0}],"
          + " examples: [250ms, 2s, 1m30s]}",
      Units::time,
      Spelled::time,
      Key::requireTime),
  /** A time above zero. */
  LENGTH(TIME.schema, Units::time, Spelled::time, Key::requireLength),
  SHARE(
      "{anyOf: [{type: string, pattern: '%$'}, {type: number, minimum: 0, exclusiveMaximum: 1}],"
          + " examples: [5%]}",
      Units::share, Spelled::share, Key::requireShare),
  RATE(
      "{type: string, pattern: '^[0-9.].*[A-Za-z]$', examples: [100/s, 6000/min]}",
      Units::rate,
      Spelled::rate,
      LoadRules::rate),
  /** No container can have less than 6MB. */
  MEMORY(
      "{type: string}",
      Units::memory,
      Spelled::memory,
      (key, bytes) -> key.require(bytes >= 6L << 20, "must be at least 6MB.")),
  CPUS(
      "{type: [number, string]}",
      Units::cpus,
      Spelled::number,
      (key, cpus) -> key.require(cpus >= 0.01 && cpus <= 1024, "must be from 0.01 to 1024.")),
  BANDWIDTH("{type: string}", Units::bandwidth, Spelled::bandwidth, FaultRules::bandwidth),
  STATUS(
      "{type: integer, minimum: 200, maximum: 599}",
      Units::integer,
      (key, it) -> key.require(it >= 200 && it <= 599, it + " is not a status from 200 to 599.")),
  GRPC_STATUS("{enum: " + GrpcStatus.names() + "}", GrpcStatus::read),
  /** An HTTP status, or the name of a gRPC status, which is held as its number. */
  ANY_STATUS(
      "{anyOf: [" + STATUS.schema + ", " + GRPC_STATUS.schema + "]}",
      GrpcStatus::readAny,
      GrpcStatus::writeAny,
      (key, it) ->
          key.require(
              (it >= 200 && it <= 599) || GrpcStatus.numbered(it).isPresent(),
              it
                  + " is not a status from 200 to 599."
                  + (it < 100 ? " Give a gRPC status by its name, such as UNAVAILABLE." : ""))),
  METHOD(
      "{type: string, examples: [POST, PUT, GET]}",
      text -> text.toUpperCase(Locale.ROOT),
      HttpRules::requireMethod),
  URL_PATH("{type: string, pattern: '^/($|[^/])'}", text -> text, HttpRules::requirePath),
  /** A URL path with no placeholder. */
  FIXED_PATH(URL_PATH.schema, text -> text, HttpRules::requireFixedPath),
  SIGNAL("{type: string, examples: " + StopRules.SIGNALS + "}", Units::signal, StopRules::signal),

  RESTART(
      FLAG.schema,
      text -> Units.flag(text) ? Stop.Restart.ALWAYS : Stop.Restart.NEVER,
      restart -> String.valueOf(restart == Stop.Restart.ALWAYS),
      KeyType::any),
  /** True for the target's readiness port, false for its main one. */
  WHICH_PORT(
      "{enum: [main, ready]}",
      text -> Units.word(text, List.of("main", "ready")).equals("ready"),
      ready -> ready ? "ready" : "main",
      KeyType::any),
  /** A file or folder that must exist. In a file, every path starts from that file's folder. */
  PATH("{type: string}", Path::of),
  FILE(PATH.schema, Path::of),
  FOLDER(PATH.schema, Path::of),
  /** A file, which a scenario file may name by its folder. */
  DOCKERFILE(PATH.schema, Path::of);

  private final String schema;
  private final Function<String, ?> reader;
  private final Function<Object, String> writer;
  private final BiConsumer<Key, Object> rule;

  KeyType(String schema, Function<String, Object> reader) {
    this(schema, reader, KeyType::any);
  }

  <T> KeyType(String schema, Function<String, T> reader, BiConsumer<Key, T> rule) {
    this(schema, reader, String::valueOf, rule);
  }

  @SuppressWarnings("unchecked")
  <T> KeyType(
      String schema,
      Function<String, T> reader,
      Function<T, String> writer,
      BiConsumer<Key, T> rule) {
    this.schema = schema;
    this.reader = reader;
    this.writer = (Function<Object, String>) writer;
    this.rule = (BiConsumer<Key, Object>) rule;
  }

  static KeyType of(Class<?> type) {
    return switch (type.isEnum() ? "enum" : type.getSimpleName()) {
      case "enum" -> CONSTANT;
      case "String" -> TEXT;
      case "Duration" -> TIME;
      case "Path" -> PATH;
      case "boolean", "Boolean" -> FLAG;
      case "long", "Long" -> LONG;
      case "int", "Integer" -> INTEGER;
      default -> throw new IllegalStateException("Say with `as` what a key of " + type + " is.");
    };
  }

  /** Refuses a record at this place if any declared value in it is out of its range. */
  static void require(Key place, Record record) {
    DeclaredKey.visit(place, record, (key, type, value) -> type.rule.accept(key, value));
  }

  /** The JSON Schema, spelled in YAML. */
  public String schema() {
    return schema;
  }

  public Object read(String text, Class<?> javaType) {
    return this == CONSTANT ? Units.constant(text, javaType) : reader.apply(text);
  }

  public String write(Object value) {
    return writer.apply(value);
  }

  private static void any(Key key, Object value) {}
}
