package dev.lastcall.files.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioFilesTest {
  @TempDir Path folder;

  @Test
  void aFolderGivesItsOwnScenariosSortedAndOnce() throws IOException {
    Files.createDirectory(folder.resolve("deeper"));
    for (String name :
        List.of("b.yml", "a.yaml", "c.YAML", "._a.yaml", "notes.txt", "deeper/d.yaml")) {
      Files.writeString(folder.resolve(name), "not even: [yaml");
    }
    Files.writeString(
        folder.resolve("k8s.yaml"),
        "{{- if .Values.on }}\napiVersion: apps/v1\nkind: Deployment\n");
    Files.writeString(folder.resolve("slip.yaml"), "apiVersion: v1\ntarget: {jar: a.jar}\n");

    assertThat(ScenarioFiles.find(List.of(folder.resolve("b.yml"), folder)))
        .map(file -> file.getFileName().toString())
        .containsExactly("a.yaml", "b.yml", "c.YAML", "slip.yaml");
  }

  @Test
  void aManifestIsNoScenario() throws IOException {
    Path manifest = Files.writeString(folder.resolve("k8s.yaml"), "kind: Pod\napiVersion: v1\n");

    assertThatThrownBy(() -> ScenarioFiles.find(List.of(folder)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("holds no scenario");
    assertThatThrownBy(() -> ScenarioReader.read(manifest))
        .hasMessageContaining("is a Kubernetes manifest");
  }

  @Test
  void aMissingFileGetsTheNearestName() throws IOException {
    Files.createFile(folder.resolve("drain.yaml"));

    assertThatThrownBy(() -> ScenarioFiles.find(List.of(folder.resolve("drain.yml"))))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("Did you mean \"drain.yaml\"?");
  }
}
