package dev.lastcall.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ReplyMatcherTest {
  @Property(tries = 2000)
  void piecesAreMatchedAsTheWholeWouldBe(
      @ForAll @Size(max = 8)
          List<@Chars({'a', 'b', ' ', '\n', '\r'}) @StringLength(max = 4) String> pieces,
      @ForAll @Chars({'a', 'b', '\n'}) @StringLength(max = 3) String endsWith,
      @ForAll @Chars({'a', 'b', '\n'}) @StringLength(max = 3) String contains) {
    ReplyMatcher matcher = new ReplyMatcher(endsWith, contains, 0);
    pieces.forEach(matcher::add);

    String whole = String.join("", pieces).replace("\r", "");
    assertThat(matcher.matches())
        .isEqualTo(
            whole.stripTrailing().endsWith(endsWith.stripTrailing()) && whole.contains(contains));
  }

  @Test
  void aMarkerCountsOnlyAtTheEnd() {
    ReplyMatcher matcher = new ReplyMatcher("[DONE]", "", 0);
    List.of("data: [DO", "NE]\r\n", "\r\n").forEach(matcher::add);
    assertThat(matcher.matches()).isTrue();

    matcher.add("data: more\n\n");
    assertThat(matcher.matches()).isFalse();
  }

  @Test
  void itKeepsNoMoreThanItsTextsAreLong() {
    ReplyMatcher matcher = new ReplyMatcher("[DONE]", "", 0);
    matcher.add("x".repeat(1 << 20) + "[DONE]" + "\n".repeat(1 << 20));

    assertThat(matcher.end()).isEqualTo("[DONE]");
  }
}
