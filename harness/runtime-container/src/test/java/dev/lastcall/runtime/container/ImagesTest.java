package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImagesTest {
  @TempDir Path folder;

  @Test
  void aJarNeedsTheReleaseOfItsOwnMainClass() throws IOException {
    assertThat(Images.releaseOf(jar("Main-Class: shop.Main", "shop/Main.class"))).isEqualTo(99);
    String boot =
        "Main-Class: Launcher\nStart-Class: shop.Main\nSpring-Boot-Classes: BOOT-INF/classes/";
    assertThat(Images.releaseOf(jar(boot, "BOOT-INF/classes/shop/Main.class"))).isEqualTo(99);
    assertThat(Images.releaseOf(jar("Main-Class: Elsewhere", "shop/Main.class"))).isZero();
    assertThat(Images.releaseOf(Files.writeString(folder.resolve("text.jar"), "text"))).isZero();
  }

  @Test
  void theJavaImageIsNewEnoughForTheJarUnlessTheScenarioNamesOne() {
    assertThat(Images.java(null, 99)).isEqualTo("eclipse-temurin:99-jre");
    assertThat(Images.java(null, 8)).isEqualTo(Images.java(null, 0));
    assertThat(Images.java(98, 99)).isEqualTo("eclipse-temurin:98-jre");
  }

  private Path jar(String manifest, String mainClass) throws IOException {
    Path jar = folder.resolve("app.jar");
    byte[] text = ("Manifest-Version: 1.0\n" + manifest + "\n").getBytes(UTF_8);
    try (var out =
        new JarOutputStream(
            Files.newOutputStream(jar), new Manifest(new ByteArrayInputStream(text)))) {
      out.putNextEntry(new JarEntry(mainClass));
      out.write(
          ByteBuffer.allocate(8)
              .putInt(0xCAFEBABE)
              .putShort((short) -1)
              .putShort((short) (44 + 99))
              .array());
    }
    return jar;
  }
}
