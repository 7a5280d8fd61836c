package dev.lastcall.thumbnails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private final Map<String, String> env =
      new HashMap<>(Map.of("DB_URL", "jdbc:postgresql:x", "STORAGE_URL", "http://127.0.0.1:1/"));

  @Test
  void defaultsAreBoundedAndOnLoopback() {
    Settings settings = Settings.from(env);

    assertThat(settings.host()).isEqualTo("127.0.0.1");
    assertThat(settings.thumbnails())
        .isEqualTo(new Settings.Workload(Kind.THUMBNAIL, 4, 4, 100, "http://127.0.0.1:1"));
    assertThat(settings.windows().drain()).hasSeconds(20);
    assertThat(settings.windows().interrupt()).hasSeconds(5);
    assertThat(settings.durableIntake()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"500ms, 500", "2s, 2000", "1.5 s, 1500", "1m, 60000"})
  void readsTimes(String text, long millis) {
    env.put("DRAIN_WINDOW", text);
    assertThat(Settings.from(env).windows().drain()).hasMillis(millis);
  }

  @ParameterizedTest
  @CsvSource({
    "DRAIN_WINDOW, 20",
    "DB_TIMEOUT, 10ms",
    "QUEUE, 0",
    "MAX_WORKERS, 3",
    "PORT, http",
    "DURABLE_INTAKE, maybe",
    "STORAGE_URL, storage:80",
    "DB_URL, ' '"
  })
  void refusesABadValueByName(String name, String value) {
    env.put(name, value);
    assertThatThrownBy(() -> Settings.from(env))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(name);
  }
}
