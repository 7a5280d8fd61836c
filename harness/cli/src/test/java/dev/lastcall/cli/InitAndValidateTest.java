package dev.lastcall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.read.ScenarioSchema;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitAndValidateTest {
  private final StringWriter output = new StringWriter();

  @TempDir Path folder;

  @Test
  void aSpringBootJarGetsItsPortAndItsHealthPath() throws IOException {
    Path jar = jar("target/it's #1: é.jar", "org.springframework.boot.loader.launch.JarLauncher");
    Path file = folder.resolve("cases/first.yaml");

    assertThat(run("init", jar, "--out", file)).isZero();

    Target target = ScenarioReader.read(file).target();
    assertThat(target.artifact()).isEqualTo(new Artifact.Jar(jar));
    assertThat(target.env()).containsEntry("SERVER_PORT", "${port}");
    assertThat(target.ready().path()).isEqualTo("/actuator/health");
    assertThat(file)
        .content(UTF_8)
        .startsWith("# yaml-language-server: $schema=scenario.schema.json\n")
        .doesNotContain(folder.toString());
    assertThat(output.toString()).containsPattern("first.yaml:\\d+: No OpenAPI file was found");
    assertThat(file.resolveSibling("scenario.schema.json")).hasContent(ScenarioSchema.text());
  }

  @Test
  void aStarterValidatesWithItsCommentedPromisesToo() throws IOException {
    Path file = folder.resolve("first.yaml");
    run("init", "shop/orders:1.4", "--out", file);
    Files.writeString(file, Files.readString(file).replaceAll("# (expect:|  \\w+:|ready:)", "$1"));

    assertThat(run("validate", folder)).isZero();
    assertThat(output.toString())
        .contains("OK " + file + ": 150 tasks in 3 s, 0 faults, stop at 2 s with a grace of 10 s");
    assertThat(ScenarioReader.read(file).workloads().get(0).expect().capacity()).isEqualTo(104);
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    Path file = Files.writeString(folder.resolve("mine.yaml"), "mine");
    Path schema = Files.writeString(folder.resolve("scenario.schema.json"), "mine too");

    assertThat(run("init", "app", "--out", file)).isEqualTo(3);
    assertThat(output.toString()).contains("mine.yaml already exists");
    run("init", "app", "--out", folder.resolve("new.yaml"));

    assertThat(file).hasContent("mine");
    assertThat(schema).hasContent("mine too");
  }

  @Test
  void validateReportsEveryFileAndAnUnsetVariable() throws IOException {
    run("init", "app", "--out", folder.resolve("b.yaml"));
    String starter = Files.readString(folder.resolve("b.yaml"));
    Files.writeString(
        folder.resolve("a.yaml"),
        starter.replace("image: app", "image: app:${env:LASTCALL_TEST_UNSET}"));

    assertThat(run("validate", folder)).isEqualTo(3);
    assertThat(output.toString())
        .contains(
            "a.yaml:3: target.image: the environment variable LASTCALL_TEST_UNSET is not set",
            "OK " + folder.resolve("b.yaml"));
  }

  private int run(Object... args) {
    return Main.commandLine()
        .setOut(new PrintWriter(output))
        .setErr(new PrintWriter(output))
        .execute(Stream.of(args).map(String::valueOf).toArray(String[]::new));
  }

  private Path jar(String name, String mainClass) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass);
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      jar.putNextEntry(new JarEntry("BOOT-INF/lib/spring-boot-actuator-3.5.0.jar"));
    }
    return file;
  }
}
