package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildContextTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          *;!target/app.jar              | Dockerfile target/app.jar
          /target/;.*                    | Dockerfile notes.md src/a.md
          **/*.md;.dockerignore          | Dockerfile target/app.jar target/secret
          '*.md;# src;./target/s?cret;.*' | Dockerfile src/a.md target/app.jar
          """)
  void sendsWhatDockerWould(String ignore, String sent) throws IOException {
    for (String file :
        List.of("Dockerfile", "notes.md", "src/a.md", "target/app.jar", "target/secret")) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.writeString(folder.resolve(file), file);
    }
    Files.writeString(folder.resolve(".dockerignore"), "\uFEFF" + ignore.replace(";", "\r\n"));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new BuildContext(folder.resolve("Dockerfile")).writeTo(bytes);
    List<String> files = new ArrayList<>();
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (!entry.isDirectory()) {
          files.add(entry.getName());
        }
      }
    }
    assertThat(files).containsExactlyInAnyOrder(sent.split(" "));
  }
}
