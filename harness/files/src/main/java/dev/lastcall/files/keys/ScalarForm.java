package dev.lastcall.files.keys;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** A value that is one text. */
record ScalarForm(KeyType type, Class<?> javaType) implements Form {
  ScalarForm(KeyType type) {
    this(type, Object.class);
  }

  @Override
  public Object read(YamlValue value) {
    return switch (type) {
      case PATH, FILE, FOLDER -> value.path();
      case DOCKERFILE ->
          Files.isDirectory(value.path()) ? value.path().resolve("Dockerfile") : value.path();
      case LITERAL, WORD, LINE -> type.read(value.literal(), javaType);
      default -> value.as(text -> type.read(text, javaType));
    };
  }

  @Override
  public Object write(Object value, Destination to) {
    return value instanceof Path path ? to.relative(path) : type.write(value);
  }

  @Override
  @SuppressWarnings("unchecked")
  public Map<String, Object> schema() {
    return type == KeyType.CONSTANT
        ? Map.of("enum", Words.ofConstants(javaType))
        : (Map<String, Object>)
            new Load(LoadSettings.builder().build()).loadFromString(type.schema());
  }
}
