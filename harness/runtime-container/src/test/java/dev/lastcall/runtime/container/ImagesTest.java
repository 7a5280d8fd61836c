package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ImagesTest {
  @Test
  void theJavaImageIsThatOfTheClassesElseTheNextThatCanBeHad() {
    assertThat(Images.javaFor(90, name -> true)).isEqualTo("eclipse-temurin:90-jre");
    assertThat(Images.javaFor(90, name -> name.matches(".*:(89|93|95).*")))
        .isEqualTo("eclipse-temurin:93-jre");
    assertThatThrownBy(() -> Images.javaFor(90, name -> false))
        .hasMessageContainingAll("need Java 90", "LASTCALL_IMAGE_JAVA_90");
  }
}
