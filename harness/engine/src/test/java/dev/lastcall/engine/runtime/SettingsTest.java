package dev.lastcall.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SettingsTest {
  @AfterEach
  void forget() {
    System.clearProperty("lastcall.trial.id");
  }

  @Test
  void readsAPropertyAndTakesABlankForNone() {
    System.setProperty("lastcall.trial.id", " TRUE ");
    assertThat(Settings.get("trial.id")).contains("TRUE");
    assertThat(Settings.isOn("trial.id")).isTrue();
    System.setProperty("lastcall.trial.id", " ");
    assertThat(Settings.get("trial.id")).isEmpty();
    assertThat(Settings.isOn("trial.id")).isFalse();
  }

  @Test
  void refusesASwitchThatIsNeitherOnNorOff() {
    System.setProperty("lastcall.trial.id", "ture");
    assertThatThrownBy(() -> Settings.isOn("trial.id"))
        .hasMessage("LASTCALL_TRIAL_ID must be true or false, not \"ture\".");
  }
}
