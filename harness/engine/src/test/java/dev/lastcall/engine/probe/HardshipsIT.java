package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.probe.subjects.Hardships;
import dev.lastcall.history.Job;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.StackSample;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.servlet.http.HttpServlet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class HardshipsIT {
  private static final String MAIN = Hardships.class.getName();

  @TempDir Path tools;

  @Test
  void showsWhereAnInterruptedJobWasStuckWhenItWasKilled() throws Exception {
    Process target = Jvm.CURRENT.start(tools, Jvm.classPath(), MAIN, "stuck");
    try {
      awaitSampleIn("SubjectParts$Held.run(SubjectParts.java:");
      target.getOutputStream().write('\n');
      target.getOutputStream().flush();
      awaitSampleIn("Hardships.carryOnRegardless(Hardships.java:");
    } finally {
      target.destroyForcibly().waitFor();
    }
    Watched seen = new Watched(new Folder(tools).read(), "");
    assertThat(seen.evidence().gap()).isNull();
    assertThat(seen.story("stuck-")).containsExactly("1 RUNNING interrupted");
    assertThat(seen.evidence().stacks())
        .singleElement()
        .satisfies(
            sample -> {
              assertThat(sample.thread()).isEqualTo("stuck-1");
              assertThat(sample.at()).isGreaterThan(seen.job(1).interrupted());
              assertThat(sample.frames().get(0)).startsWith("jdk.internal.misc.Unsafe.park(");
            });
  }

  @Test
  void recordsAMillionJobsWhichAreReadInAHundredMegabytes() throws Exception {
    Process target = Jvm.CURRENT.start(tools, Jvm.classPath(), "-Xmx32m", MAIN, "many", "1000000");
    assertThat(target.waitFor()).isZero();
    ProcessBuilder reader =
        Jvm.CURRENT.command(
            tools,
            System.getProperty("java.class.path"),
            "-Xmx100m",
            CountEnded.class.getName(),
            tools.toString());
    reader.environment().remove("JAVA_TOOL_OPTIONS");
    reader.start().waitFor();
    assertThat(tools.resolve("output")).hasContent("1000000 ended, gap null");
  }

  static final class CountEnded {
    public static void main(String[] args) {
      ProbeEvidence evidence = new Folder(Path.of(args[0])).read();
      long ended = evidence.jobs().stream().filter(job -> job.ended() != NEVER).count();
      System.out.print(ended + " ended, gap " + evidence.gap());
    }
  }

  @Test
  void keepsASmallFileForEachJvmOfAMinimalRuntime() throws Exception {
    Jvm.CURRENT.run(tools, Jvm.classPath(), "-version");
    Jvm.NEWEST.run(tools, Jvm.classPath(), MAIN, "many", "2");
    Watched seen =
        Jvm.CURRENT.run(
            tools, Jvm.classPath(), "--limit-modules=java.base,java.instrument", MAIN, "many", "3");
    assertThat(seen.evidence().gap()).isNull();
    assertThat(seen.evidence().jobs()).extracting(Job::pool).containsExactly(0, 0, 1, 1, 1);
    assertThat(Files.size(tools.resolve("probe-events-2"))).isEqualTo(32 * 1024);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void reportsAFileThatCannotGrowAndLetsTheTargetFinish() throws Exception {
    Jvm.install(tools);
    ProcessBuilder target = Jvm.CURRENT.command(tools, Jvm.classPath(), MAIN, "many", "20000");
    target.command().addAll(0, List.of("sh", "-c", "ulimit -f 200 && exec \"$@\"", "sh"));
    Watched seen = Jvm.finish(target.start(), tools);
    assertThat(seen.output()).isEqualTo("20000");
    assertThat(seen.evidence().gap()).startsWith("the probe dropped events");
    assertThat(seen.evidence().jobs()).isNotEmpty();
  }

  @Test
  void doesNothingWhereItCannotWrite() throws Exception {
    Jvm.install(tools);
    ProcessBuilder target = Jvm.CURRENT.command(tools, Jvm.classPath(), MAIN, "many", "5");
    String options = ProbeAgent.javaToolOptions(tools.toString(), null);
    target.environment().put("JAVA_TOOL_OPTIONS", options + "/missing");
    Watched seen = Jvm.finish(target.start(), tools);
    assertThat(seen.output()).isEqualTo("5");
    assertThat(seen.evidence().gap()).startsWith("the target ran no JVM");
  }

  @Test
  void reportsAHookThatDidNotTake() throws Exception {
    Watched seen = Jvm.CURRENT.run(tools, Jvm.classPath(), MAIN, "isolated", servletJar());
    assertThat(seen.output()).isEqualTo("javax.servlet.http.HttpServlet");
    assertThat(seen.evidence().gap()).contains("did not take in javax/servlet/http/HttpServlet");
  }

  @Test
  void keepsNeitherAPoolNorAForgottenJobAlive() throws Exception {
    assertThat(Jvm.CURRENT.run(tools, Jvm.classPath(), MAIN, "garbage").output())
        .isEqualTo("collected");
  }

  @Test
  void doesNotHideTheApplicationsManifest() throws Exception {
    String classPath = Jvm.classPath() + File.pathSeparator + servletJar();
    assertThat(Jvm.CURRENT.run(tools, classPath, MAIN, "manifest").output())
        .isEqualTo("javax.servlet-api");
  }

  private void awaitSampleIn(String frame) {
    await()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(
            () ->
                assertThat(new Folder(tools).read().stacks())
                    .flatMap(StackSample::frames)
                    .anyMatch(line -> line.contains(frame)));
  }

  private static String servletJar() throws Exception {
    return Path.of(HttpServlet.class.getProtectionDomain().getCodeSource().getLocation().toURI())
        .toString();
  }

  @Test
  void startsOnceHoweverOftenItIsNamed() throws Exception {
    String again = ProbeAgent.javaToolOptions(tools.toString(), null);
    Watched seen = Jvm.CURRENT.run(tools, Jvm.classPath(), again, MAIN, "many", "2");
    assertThat(seen.evidence().gap()).isNull();
    assertThat(seen.evidence().jobs()).hasSize(2);
  }
}
