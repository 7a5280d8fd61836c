package dev.lastcall.engine.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lastcall.engine.runtime.Programs;
import dev.lastcall.history.Commit;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitsTest {
  private static final String ID = "0123456789abcdef0123456789abcdef01234567";

  @TempDir Path folder;

  @Test
  void aJarNamesItsCommitInGitPropertiesOrItsManifest() throws IOException {
    assertThat(of(jar("a.jar", "", "git.properties", "git.commit.id=" + ID + "\ngit.dirty=true")))
        .hasValue(new Commit(ID, "git.properties in a.jar", true));
    assertThat(
            of(
                jar(
                    "boot.jar",
                    "\nSpring-Boot-Classes: BOOT-INF/classes/",
                    "BOOT-INF/classes/git.properties",
                    "git.commit.id.abbrev=abc1234\ngit.dirty=false")))
        .hasValue(new Commit("abc1234", "git.properties in boot.jar", false));
    assertThat(of(jar("b.jar", "\nGit-Commit: " + ID, "git.properties", "git.commit.id=abc1234")))
        .hasValue(new Commit(ID, "Git-Commit in the manifest of b.jar", null));
  }

  @Test
  void aLibrarysCommitABuildNumberAndAnUnfilledPropertyAreNone() throws IOException {
    jar("lib.jar", "", "git.properties", "git.commit.id=" + ID);
    String manifest = "\nClass-Path: lib.jar\nSCM-Revision: 20270102";

    assertThat(of(jar("a.jar", manifest, "git.properties", "git.commit.id=${commit}"))).isEmpty();
    assertThat(of(jar("b.jar", "", "git.properties", "git.commit.id=\\uZZ"))).isEmpty();
  }

  @Test
  void anImageNamesItsCommitInALabel() {
    String label = "org.opencontainers.image.revision";

    assertThat(Commits.ofLabels(Map.of(label, ID + "-dirty")).orElseThrow())
        .extracting(Commit::id, Commit::dirty)
        .containsExactly(ID, true);
    assertThat(Commits.ofLabels(Map.of(label, "main"))).isEmpty();
    assertThat(Commits.ofLabels(Map.of())).isEmpty();
  }

  @Test
  void aCheckoutCountsOnlyForAFileThatItTracks() throws Exception {
    assumeTrue(Programs.onPath("git").isPresent(), "This test needs Git.");
    Path scenario = Jars.text(folder.resolve("test/a.yaml"), "a");
    Path source = Jars.text(folder.resolve("App.java"), "a");
    assertThat(Commits.ofCheckout(scenario)).isEmpty();

    git("init");
    git("add", ".");
    git(
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@example.com",
        "commit",
        "--no-gpg-sign",
        "-m",
        "a");
    Path untracked = Jars.text(folder.resolve("test/b.yaml"), "b");
    assertThat(Commits.ofCheckout(untracked)).isEmpty();
    assertThat(Commits.ofCheckout(scenario))
        .hasValue(new Commit(git("rev-parse", "HEAD"), "the scenario's checkout", false));

    Files.writeString(source, "changed");
    assertThat(Commits.ofCheckout(scenario).orElseThrow().dirty()).isTrue();
  }

  private Path jar(String name, String manifest, String entry, String text) throws IOException {
    Path jar = Jars.write(folder.resolve(name), "Main-Class: App" + manifest, "App=17");
    try (FileSystem entries = FileSystems.newFileSystem(jar)) {
      Jars.text(entries.getPath("/", entry), text);
    }
    return jar;
  }

  private static Optional<Commit> of(Path jar) throws IOException {
    return Commits.of(JarLayout.read(jar));
  }

  private String git(String... args) throws Exception {
    List<String> command = new ArrayList<>(List.of("git"));
    command.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    Process git = builder.redirectErrorStream(true).start();
    String output = new String(git.getInputStream().readAllBytes(), UTF_8);
    assertThat(git.waitFor()).as(output).isZero();
    return output.strip();
  }
}
