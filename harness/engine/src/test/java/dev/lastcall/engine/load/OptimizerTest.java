package dev.lastcall.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class OptimizerTest {
  @Test
  void isSwitchedOffOnceAndOnAgain() throws IOException {
    Optimizer.use(false);
    Optimizer.use(false);
    assertThat(Optimizer.command("compilerDirectivesPrint")).containsOnlyOnce("Exclude:true");

    Optimizer.use(true);
    assertThat(Optimizer.command("compilerDirectivesPrint"))
        .contains("Exclude:false")
        .doesNotContain("Exclude:true");
  }
}
