package dev.lastcall.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class PlaceholdersTest {
  @Test
  void aValueIsNeverSearchedForMorePlaceholders() {
    assertThat(Placeholders.fill("${a}-${b}", name -> name.equals("a") ? "${b}$1\\" : "B"))
        .isEqualTo("${b}$1\\-B");
  }

  @Test
  void aDoubledDollarIsLiteralOnlyBeforeABrace() {
    assertThat(Placeholders.fill("$${HOME} $$ $5 ${id}$${", name -> "7"))
        .isEqualTo("${HOME} $$ $5 7${");
  }

  @Test
  void namesComeInOrderWithoutTheLiteralOnes() {
    assertThat(Placeholders.names("${b} $${c} ${env:A} ${b}")).containsExactly("b", "env:A");
  }

  @Test
  void anUnclosedPlaceholderIsRefused() {
    assertThatThrownBy(() -> Placeholders.names("a ${port"))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("\"${port\" has no closing }");
  }

  @Property(seed = "1")
  void anyTextCanBeEscaped(@ForAll("texts") String text) {
    assertThat(Placeholders.fill(text.replace("${", "$${"), name -> "filled")).isEqualTo(text);
  }

  @Property(seed = "1")
  void anyTextIsFilledWithTheNamesThatItListsOrIsUnclosed(@ForAll("texts") String text) {
    try {
      Set<String> names = Placeholders.names(text);
      assertThat(Placeholders.fill(text, name -> names.contains(name) ? "" : "unlisted"))
          .doesNotContain("unlisted");
    } catch (SetupException e) {
      assertThat(text.lastIndexOf("${")).isGreaterThan(text.lastIndexOf('}'));
    }
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("${}a\\").ofMaxLength(12);
  }
}
