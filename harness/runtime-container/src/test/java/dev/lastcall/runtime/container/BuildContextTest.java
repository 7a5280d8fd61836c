package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;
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
    assertThat(filesSent()).containsExactlyInAnyOrder(sent.split(" "));
  }

  @Test
  void doesNotOpenAnIgnoredFolder() throws IOException {
    Files.writeString(folder.resolve("Dockerfile"), "FROM scratch");
    Files.writeString(folder.resolve(".dockerignore"), ".*\ndata");
    // Such as a database's volume, which belongs to another user.
    Files.createDirectory(folder.resolve("data")).toFile().setReadable(false, false);

    assertThat(filesSent()).containsExactly("Dockerfile");
  }

  @Test
  void sendsALinkAsALink() throws IOException {
    Files.writeString(folder.resolve("Dockerfile"), "FROM scratch");
    Files.createSymbolicLink(folder.resolve("loop"), Path.of("."));

    assertThat(filesSent()).containsExactlyInAnyOrder("Dockerfile", "loop");
  }

  private List<String> filesSent() throws IOException {
    List<String> files = new ArrayList<>();
    try (TarWriter archive = new TarWriter()) {
      new BuildContext(folder, folder.resolve("Dockerfile")).writeTo(archive);
      TarArchiveInputStream tar = new TarArchiveInputStream(archive.finish());
      for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (!entry.isDirectory()) {
          files.add(entry.getName());
        }
      }
    }
    return files;
  }
}
