package dev.lastcall.files.keys;

import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.KeyType;
import java.util.List;
import java.util.Map;

/** The keys of an {@code image} dependency. */
public final class ImageKeys implements KindKeys {
  @FileKey(
      name = "image",
      value = "Any other image.",
      of = Dependency.Image.class,
      refusal = "needs a name and a port, as in {name: redis:7, port: 6379}.")
  record Keys(
      @FileKey("The image, such as redis:7.") String name,
      @FileKey(value = "The port that it listens on.", as = KeyType.PORT) int port,
      @FileKey(value = "Environment variables.", as = KeyType.LITERAL, or = "")
          Map<String, String> env,
      @FileKey(value = "Arguments.", as = KeyType.WORD, or = "") List<String> args) {}

  @Override
  public List<Class<? extends Record>> kinds() {
    return List.of(Keys.class);
  }
}
