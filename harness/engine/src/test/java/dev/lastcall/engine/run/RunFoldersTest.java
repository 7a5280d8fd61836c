package dev.lastcall.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunFoldersTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"})
  void aProjectIsGradlesIfItHasAScriptAndNoPom(String script) throws IOException {
    assertThat(RunFolders.isGradleProject(folder)).isFalse();
    Files.createFile(folder.resolve(script));
    assertThat(RunFolders.isGradleProject(folder)).isTrue();
    Files.createFile(folder.resolve("pom.xml"));
    assertThat(RunFolders.isGradleProject(folder)).isFalse();
  }
}
