package dev.lastcall.engine.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.artifact.Jars;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every runtime must do. A subclass names the runtime and adds what is particular to it. */
public abstract class RuntimeContract extends ServerContract {
  @Test
  final void aJarGetsItsLaunchAsItWasWritten() throws IOException {
    String hostile = "$(touch x); 'a' \"b\" *";
    TargetProcess process = stage.target(Show.target(jar), true);
    Show show =
        Show.start(
                process,
                List.of(hostile, ""),
                Map.of("NOTE", hostile),
                Map.of("tool", "sharp".getBytes(UTF_8)))
            .ready();

    assertThat(show.ask("/env?NOTE")).isEqualTo(hostile);
    assertThat(show.ask("/env?PATH")).isEqualTo(process.site().baseEnvironment().get("PATH"));
    assertThat(show.ask("/file?" + process.site().tools() + "/tool")).isEqualTo("sharp");
    assertThat(process.site().tools()).doesNotContain(" ", ",");
    assertThat(process.digest()).isEqualTo(new Digest().add(jar.file()).finish());
    assertThat(process.endpoint().host()).isEqualTo(portsAt());
    assertThat(process.readyEndpoint()).isNotEqualTo(process.endpoint());
    if (Files.exists(Path.of("/proc/net/tcp"))) {
      assertThat(process.listeningPorts())
          .containsExactlyInAnyOrder(process.site().port(), process.site().readyPort());
    }

    assertThat(
            process.exec(
                List.of("sh", "-c", "echo \"$NOTE\" > \"$WORK/hook\"; exit 3"), Show.PATIENCE))
        .hasValue(3);
    assertThat(show.read(process.site().work() + "/hook", 0)).contains(hostile + "\n");
    assertThat(process.exec(List.of("no-such-program"), Show.PATIENCE).orElseThrow())
        .isIn(126, 127);
    assertThat(process.exec(List.of("sleep", "600"), Duration.ofMillis(100))).isEmpty();

    stage.close();
    assertThat(process.ended()).isDone();
    assertThat(show.log().toString())
        .contains("args [" + hostile + ", ]")
        .doesNotContain("drained");
  }

  @Test
  final void aJarStartsWithWhatItsClassPathNames(@TempDir Path project) throws IOException {
    Path code = Files.createDirectories(project.resolve("shared code")).resolve("puppet.jar");
    Files.copy(jar.file(), code);
    Path fixed = Jars.text(project.toRealPath().resolve("repository/a.jar"), "no jar");
    Jars.write(project.resolve("out/lib/a.jar"), "Class-Path: ../../shared%20code/puppet.jar");
    String manifest = "Main-Class: %s\nClass-Path: lib/a.jar gone.jar %s";
    Path thin =
        Jars.write(
            project.resolve("out/app.jar"),
            manifest.formatted(Puppet.class.getName(), fixed.toUri()));

    Show show = Show.open(stage, Show.target(new Artifact.Jar(thin)));

    assertThat(show.ask("/file?" + fixed)).isEqualTo("no jar");
    assertThat(show.process().missingFiles()).containsExactly("gone.jar");
  }

  @Test
  final void aDistributionsScriptStartsTheJvmThatGetsTheSignal(@TempDir Path home)
      throws IOException {
    Files.copy(jar.file(), Files.createDirectories(home.resolve("lib")).resolve("shop.jar"));
    Jars.text(
        home.resolve("bin/shop"),
        """
        #!/usr/bin/env sh
        APP_HOME=${0%/bin/*}
        exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -jar "$APP_HOME/lib/shop.jar" own "$@"
        """);
    TargetProcess process = stage.target(Show.target(new Artifact.Distribution(home)), false);

    Show show = Show.start(process, List.of("a b"), Map.of(), Map.of()).ready();

    assertThat(show.stop("TERM").code()).isEqualTo(143);
    assertThat(show.log().toString()).isEqualTo("args [own, a b]\ndrained");
  }

  @Test
  final void aTargetIsSignalledAndRestartedOnItsFiles() throws IOException {
    Show show = Show.open(stage, Show.target(jar));
    TargetProcess process = show.process();
    String lives = process.site().work() + "/lives";
    assertThat(show.read(lives, 0)).contains("life\n");
    assertThat(show.read(process.site().work() + "/absent", 0)).isEmpty();
    assertThatThrownBy(() -> process.signal("NOPE"))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("NOPE");

    long before = System.nanoTime();
    TargetProcess.Ended first = show.stop(process.site().stopSignal());
    assertThat(first.nanoTime()).isBetween(before, System.nanoTime());
    assertThat(first.code()).isEqualTo(143);
    assertThat(first.oomKilled()).isFalse();
    assertThat(show.log().toString()).endsWith("drained");
    process.signal("KILL");

    process.restart();
    assertThat(show.ready().stop("INT").code()).isEqualTo(130);
    process.restart();
    assertThat(show.ready().stop("KILL").code()).isEqualTo(137);
    assertThat(show.log().toString()).isEqualTo("args []\ndrainedargs []\ndrainedargs []");
    assertThat(show.read(lives, 5)).contains("life\nlife\n");
    assertThat(show.read(lives, 500)).contains("");
  }

  @Test
  final void replicasShareTheWorkFolderAndNothingElse(@TempDir Path folder) throws IOException {
    Path next = Files.copy(jar.file(), folder.resolve("next.jar"));
    try (FileSystem entries = FileSystems.newFileSystem(next)) {
      Files.writeString(entries.getPath("version"), "2");
    }
    Show first = withTool(stage.target(Show.target(jar), false), "first");
    Show same = withTool(first.process().replica(Show.target(jar), false), "same");
    TargetProcess waiting = first.process().replica(Show.target(new Artifact.Jar(next)), true);
    String lives = first.process().site().work() + "/lives";

    assertThat(same.process().endpoint()).isNotEqualTo(first.process().endpoint());
    assertThat(same.process().digest()).isEqualTo(first.process().digest());
    assertThat(first.ask("/file?" + first.process().site().tools() + "/tool")).isEqualTo("first");
    assertThat(same.read(same.process().site().tools() + "/tool", 0)).contains("same");
    assertThat(first.stop("TERM").code()).isEqualTo(143);

    Show fresh = withTool(waiting, "fresh");
    assertThat(waiting.digest()).isEqualTo(new Digest().add(next).finish());
    assertThat(waiting.readyEndpoint()).isNotEqualTo(waiting.endpoint());
    assertThat(first.read(lives, 0)).contains("life\nlife\nlife\n");
    assertThat(same.ask("/file?" + lives)).isEqualTo("life\nlife\nlife\n");
    assertThat(fresh.log().toString()).isEqualTo("args [fresh]");

    stage.close();
    assertThat(same.process().ended()).isDone();
    assertThat(waiting.ended()).isDone();
  }

  private static Show withTool(TargetProcess process, String name) {
    return Show.start(process, List.of(name), Map.of(), Map.of("tool", name.getBytes(UTF_8)))
        .ready();
  }

  @Test
  final void aTargetThatDiesAtOnceLeavesItsLog() {
    Show show =
        Show.start(
            stage.target(Show.target(jar), false),
            List.of(),
            Map.of("JAVA_TOOL_OPTIONS", "-Xnonsense"),
            Map.of());

    assertThat(show.end().code()).isEqualTo(1);
    assertThat(show.log().toString()).contains("Unrecognized option: -Xnonsense");
    assertThat(show.process().listeningPorts()).isEmpty();
  }

  @Test
  final void aLogThatCannotBeWrittenIsTheHarnesssError() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    TargetProcess process = stage.target(Show.target(jar), false);
    process.start(
        new TargetProcess.Launch(
            List.of(), List.of(), Show.environment(process, Map.of()), Map.of(), full));

    assertThatThrownBy(new Show(process, new LogTail())::end)
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("Cannot write the target's log: No space left");
  }

  @Test
  final void aTargetThatClosesItsOutputIsNotTakenForEnded() {
    Show show = Show.open(stage, Show.target(jar));
    show.ask("/mute");
    // A call to the engine gives the end of a stream the time to arrive.
    assertThat(show.process().exec(List.of("true"), Show.PATIENCE)).hasValue(0);

    assertThat(show.process().silent()).isFalse();
    assertThat(show.stop("TERM").code()).isEqualTo(143);
  }

  @Test
  final void anEndlessLineIsPassedOnWhole() {
    AtomicLong bytes = new AtomicLong();
    OutputStream counter =
        new OutputStream() {
          @Override
          public void write(int value) {
            bytes.incrementAndGet();
          }

          @Override
          public void write(byte[] chunk, int offset, int length) {
            bytes.addAndGet(length <= 1 << 20 ? length : 0);
          }
        };
    TargetProcess process = stage.target(Show.target(jar), false);
    process.start(
        new TargetProcess.Launch(
            List.of(), List.of(), Show.environment(process, Map.of()), Map.of(), counter));
    Show show = new Show(process, new LogTail()).ready();

    show.ask("/flood?32");
    show.stop("TERM");
    assertThat(bytes).as("in small pieces").hasValue((32 << 20) + "args []\ndrained".length());
  }
}
