package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OwnerTest {
  private final Owner self = Owner.self();

  @Test
  void onlyAHarnessThatSurelyEndedIsOutlived() {
    assertThat(outlived(self)).as("alive").isFalse();
    assertThat(outlived(new Owner(self.place(), self.pid(), "1"))).as("its id was reused").isTrue();
    assertThat(outlived(new Owner(self.place(), Integer.MAX_VALUE, "1"))).as("gone").isTrue();
    assertThat(outlived(new Owner("elsewhere", Integer.MAX_VALUE, "1")))
        .as("out of sight")
        .isFalse();
    assertThat(self.outlived("not ours")).isFalse();
  }

  private boolean outlived(Owner other) {
    return self.outlived(other.labels().get(Owner.LABEL));
  }
}
