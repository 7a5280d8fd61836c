package dev.lastcall.engine.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lastcall.engine.probe.subjects.OneJob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ArchivesIT {
  private static final String MAIN = OneJob.class.getName();

  /** An archive takes classes only from jars. */
  private static String jar;

  @TempDir Path tools;
  private final RefusedArchive refused = new RefusedArchive();

  @BeforeAll
  static void pack(@TempDir Path folder) {
    jar = folder.resolve("app.jar").toString();
    String file = MAIN.replace('.', '/') + ".class";
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    assertThat(tool.run(System.out, System.err, "cf", jar, "-C", "target/test-classes", file))
        .isZero();
  }

  @ParameterizedTest
  @FieldSource("dev.lastcall.engine.probe.Jvm#ALL")
  void leavesACdsArchiveInUse(Jvm jvm) throws Exception {
    Path archive = tools.resolve("app.jsa");
    train(jvm, "-XX:ArchiveClassesAtExit=" + archive);
    Watched seen = start(jvm, "-Xshare:on", "-XX:SharedArchiveFile=" + archive, "-Xlog:class+load");
    assertThat(seen.output()).contains(MAIN + " source: shared objects file");
    assertThat(refused.note()).isEmpty();
  }

  @ParameterizedTest
  @FieldSource("dev.lastcall.engine.probe.Jvm#ALL")
  void startsAgainAJvmThatWouldWriteAnArchive(Jvm jvm) throws Exception {
    start(jvm, "-XX:ArchiveClassesAtExit=" + tools.resolve("app.jsa"));
    assertThat(refused.note().orElseThrow())
        .contains("cannot write a CDS archive", "started again");
    assertThat(tools.resolve("app.jsa")).doesNotExist();
  }

  @Test
  void startsAgainAJvmThatInsistsOnItsAotCache() throws Exception {
    assumeTrue(Jvm.NEWEST.release() >= 25, "needs Java 25");
    Path cache = tools.resolve("app.aot");
    train(Jvm.NEWEST, "-XX:AOTCacheOutput=" + cache);
    start(Jvm.NEWEST, "-XX:AOTMode=on", "-XX:AOTCache=" + cache);
    assertThat(refused.note().orElseThrow()).contains("started again with -XX:AOTMode=auto");
  }

  @ParameterizedTest
  @FieldSource("dev.lastcall.engine.probe.Jvm#ALL")
  void letsAMissingArchiveStopTheTarget(Jvm jvm) throws Exception {
    Jvm.install(tools);
    assertThat(hear(command(jvm, "-Xshare:on", "-XX:SharedArchiveFile=missing.jsa"))).isNotZero();
    assertThat(refused.endedTheJvm()).isFalse();
  }

  private void train(Jvm jvm, String option) throws Exception {
    ProcessBuilder training = command(jvm, option);
    training.environment().remove("JAVA_TOOL_OPTIONS");
    assertThat(training.start().waitFor()).isZero();
  }

  /** Starts it as a run does, and insists that the probe saw its job. */
  private Watched start(Jvm jvm, String... options) throws Exception {
    Jvm.install(tools);
    ProcessBuilder target = command(jvm, options);
    int code = hear(target);
    if (refused.endedTheJvm()) {
      refused.makeOptional(target.environment(), Map.of());
      code = hear(target);
    }
    Watched seen = new Watched(new Folder(tools).read(), Files.readString(tools.resolve("output")));
    assertThat(code).as(seen.output()).isZero();
    assertThat(seen.evidence().gap()).isNull();
    assertThat(seen.story("pool-1-thread-")).containsExactly("- RETURNED");
    return seen;
  }

  private int hear(ProcessBuilder target) throws Exception {
    int code = target.start().waitFor();
    Files.readAllLines(tools.resolve("output")).forEach(refused);
    return code;
  }

  private ProcessBuilder command(Jvm jvm, String... options) {
    ProcessBuilder command = jvm.command(tools, jar, options);
    command.command().add(MAIN);
    // Verifying the JDK's classes would turn the archive off.
    command
        .environment()
        .put("JAVA_TOOL_OPTIONS", ProbeAgent.javaToolOptions(tools.toString(), null));
    return command;
  }
}
