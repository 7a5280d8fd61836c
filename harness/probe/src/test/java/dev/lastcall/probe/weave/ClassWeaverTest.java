package dev.lastcall.probe.weave;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.probe.watch.Signal;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassWeaverTest {
  private static final Site PRESENT = Site.entry("poll()", Site.NOTHING, Signal.POLLED);
  private static final Site MISSING = Site.entry("renamed(", Site.NOTHING, Signal.POLLED);

  @Test
  void refusesAClassThatLacksASite() {
    assertThatThrownBy(() -> weave(PRESENT, MISSING)).hasMessage("renamed(");
    assertThatThrownBy(() -> weave(Site.before("poll()", "gone", Site.NOTHING, Signal.POLLED)))
        .hasMessageContaining("gone");
  }

  @Test
  void acceptsOneSiteForAnotherOfItsGroup() throws Exception {
    assertThat(weave(PRESENT.oneOf("either"), MISSING.oneOf("either"), MISSING.optional()))
        .contains("dev/lastcall/probe/watch/Hooks");
  }

  private static String weave(Site... sites) throws Exception {
    try (InputStream in = ArrayDeque.class.getResourceAsStream("ArrayDeque.class")) {
      return new String(ClassWeaver.weave(in.readAllBytes(), List.of(sites)), UTF_8);
    }
  }
}
