package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.runtime.JavaImages;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DockerfileInputsTest {
  @AfterEach
  void forget() {
    Stream.of("tool", "java", "java.99")
        .forEach(name -> System.clearProperty("lastcall.image." + name));
  }

  @Test
  void findsTheImagesThatComeFromOutside() {
    System.setProperty("lastcall.image.tool", "mine/tool");
    DockerfileInputs recipe =
        DockerfileInputs.parse(
            """
            ARG JAVA_IMAGE=eclipse-temurin:21-jre\r
            ARG TOOL_IMAGE=tool
            ARG OTHER_IMAGE="other:1"
            from --platform=linux/amd64 \\
              ${TOOL_IMAGE} as Build
            FROM $OTHER_IMAGE
            FROM scratch
            FROM ${JAVA_IMAGE}
            COPY --from=build /a /a
            COPY --from=0 /a /a
            COPY --from=extra:2 /b /b
            """,
            "mine/java",
            Map.of(),
            null);

    assertThat(recipe.args())
        .isEqualTo(Map.of("JAVA_IMAGE", "mine/java", "TOOL_IMAGE", "mine/tool"));
    assertThat(recipe.bases()).containsExactly("mine/tool", "other:1", "mine/java", "extra:2");
  }

  @Test
  void aNamedReleaseIsNeverRunOnTheGeneralJavaImage() {
    System.setProperty("lastcall.image.java", "mine/any");
    assertThat(JavaImages.usual()).isEqualTo("mine/any");
    assertThat(JavaImages.of(99)).isEqualTo("eclipse-temurin:99-jre");
    System.setProperty("lastcall.image.java.99", "mine/99");
    assertThat(JavaImages.of(99)).isEqualTo("mine/99");
  }
}
