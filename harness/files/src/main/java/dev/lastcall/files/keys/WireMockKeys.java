package dev.lastcall.files.keys;

import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.KeyType;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of an {@code http} dependency. */
public final class WireMockKeys implements KindKeys {
  @FileKey(name = "http", value = "A WireMock server.", of = Dependency.Http.class)
  record Keys(
      @FileKey(value = "A folder of mappings. Default: 200 to every call.", as = KeyType.FOLDER)
          @Nullable Path stubs,
      @FileKey("Replaces the default image.") @Nullable String image) {}

  @Override
  public List<Class<? extends Record>> kinds() {
    return List.of(Keys.class);
  }
}
