package dev.lastcall.indexer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IndexerSettingsTest {
  @Test
  void theDefaultWindowsFitInThirtySeconds() {
    var windows = new IndexerSettings(Map.of()).windows();

    assertThat(windows.drain().plus(windows.interrupt()).plus(windows.close()))
        .isLessThan(Duration.ofSeconds(30));
  }

  @Test
  void aBadValueIsRefusedByName() {
    var settings = new IndexerSettings(Map.of("QUEUE", "0", "DRAIN_WINDOW", "20"));

    assertThatThrownBy(settings::queue)
        .hasMessage("QUEUE must be a whole number from 1 to 65535, not \"0\"");
    assertThatThrownBy(settings::windows).hasMessageStartingWith("DRAIN_WINDOW must be a time");
    assertThatThrownBy(settings::indexUrl).hasMessage("INDEX_URL is not set");
  }

  @Test
  void aBadBrokerUrlIsRefusedWithoutItsPassword() {
    var settings = new IndexerSettings(Map.of("RABBITMQ_URL", "amqp://me:open sesame@127.0.0.1"));

    assertThatThrownBy(() -> RabbitConnections.open(settings))
        .hasMessage("RABBITMQ_URL must be an amqp:// or amqps:// URL")
        .hasNoCause();
  }
}
