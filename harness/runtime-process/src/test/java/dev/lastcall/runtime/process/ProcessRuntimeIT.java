package dev.lastcall.runtime.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lastcall.engine.artifact.Jars;
import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.RuntimeContract;
import dev.lastcall.engine.runtime.Show;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ProcessRuntimeIT extends RuntimeContract {
  @Override
  protected String name() {
    return "process";
  }

  @Test
  void aCommandRunsInItsFolderAndTakesAnySignal(@TempDir Path parent) throws IOException {
    Path folder = Files.createDirectory(parent.resolve("my service"));
    Path script =
        Files.writeString(
            folder.resolve("run"),
            "#!/bin/sh\ntrap 'cat note; exit 7' USR1\nsleep 600 &\necho started\nwait\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Files.writeString(folder.resolve("note"), "last words");
    Show show = command(folder, "./run");
    String digest = show.process().digest();

    assertThat(show.stop("USR1").code()).isEqualTo(7);
    assertThat(show.log().toString()).endsWith("last words");
    Files.writeString(script, "changed");
    Target changed = Show.target(new Artifact.Command(List.of("./run"), folder));
    assertThat(stage.target(changed, false).digest()).isNotEqualTo(digest);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void orphansEndWithTheShellThatDiedOnTheSignal(@TempDir Path folder) {
    Show show =
        command(
            folder,
            "sh",
            "-c",
            "env -i sleep 600 & a=$!; setsid sleep 600 & echo $a $! started; wait");
    List<ProcessHandle> orphans =
        Stream.of(show.log().toString().split(" ", -1))
            .limit(2)
            .map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow())
            .toList();

    assertThat(show.stop("TERM").code()).isEqualTo(143);
    assertThat(orphans).noneMatch(CleanUpIT::runs);
  }

  @Test
  void aMissingProgramIsNamed(@TempDir Path folder) {
    assertThatThrownBy(() -> command(folder, "./absent"))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("target.command", "./absent");
  }

  @Test
  void aJarRunsOnTheReleaseThatItNames() {
    Optional<Integer> other =
        JavaHomes.installed().keySet().stream()
            .filter(release -> release >= 17 && release != Runtime.version().feature())
            .findFirst();
    assumeTrue(other.isPresent(), "needs a second JDK");

    assertThat(Show.open(stage, Show.target(jar, null, other.get(), null, null)).ask("/release"))
        .isEqualTo(other.get().toString());
  }

  @Test
  void aReleaseThatIsNotInstalledIsNamed(@TempDir Path parent) throws IOException {
    Path future = Jars.write(parent.resolve("app.jar"), "Main-Class: Main", "Main=98");

    assertThatThrownBy(() -> Show.open(stage, Show.target(new Artifact.Jar(future))))
        .hasMessageContainingAll("app.jar was compiled for Java 98", "LASTCALL_JAVA_98");
  }

  @Test
  void aPortBelongsToOneStageEvenBeforeItIsBound() {
    int port = stage.target(Show.target(jar), false).site().port();
    Target same = Show.target(jar, port, null, null, null);
    try (Stage beside = runtime.stage()) {
      assertThatThrownBy(() -> beside.target(same, false))
          .hasMessageContainingAll("Port " + port + " is in use", "${port}");
    }
  }

  @Test
  void aFixedPortOfAnotherServerIsRefused() throws IOException {
    try (ServerSocket other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(
              () -> stage.target(Show.target(jar, other.getLocalPort(), null, null, null), false))
          .hasMessageContaining("is in use");
    }
  }

  private Show command(Path folder, String... words) {
    TargetProcess process =
        stage.target(Show.target(new Artifact.Command(List.of(words), folder)), false);
    Show show = new Show(process, new LogTail());
    process.start(
        new TargetProcess.Launch(List.of(words), List.of(), Map.of(), Map.of(), show.log()));
    await().atMost(Show.PATIENCE).until(() -> show.log().toString().contains("started"));
    return show;
  }
}
