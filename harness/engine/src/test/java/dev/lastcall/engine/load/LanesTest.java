package dev.lastcall.engine.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class LanesTest {
  @Test
  void aRequestThatNeverEndsIsAnErrorAndNotAHang() throws InterruptedException {
    Lanes lanes = new Lanes();
    int lane = lanes.take(0);
    assertThatThrownBy(() -> lanes.awaitEmpty(1)).hasMessageContaining("past its timeout");

    lanes.giveBack(lane);
    lanes.awaitEmpty(0);
    assertThat(lanes.take(0)).isEqualTo(lane);
  }
}
