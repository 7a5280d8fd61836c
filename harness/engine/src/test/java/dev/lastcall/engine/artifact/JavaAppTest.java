package dev.lastcall.engine.artifact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaAppTest {
  private static final String MAIN = "Main-Class: com.shop.Main";
  private static final String SCRIPT =
      "#!/bin/sh\nCLASSPATH=$APP_HOME/lib/shop.jar:$APP_HOME/lib/a.jar\n";

  @TempDir Path folder;
  private final Resources owner = new Resources();

  @AfterEach
  void close() {
    owner.close();
  }

  @Test
  void aJarBringsWhatItsClassPathNamesAndNothingElse() throws IOException {
    Path outside = jar("elsewhere/c.jar", "").toRealPath();
    jar("shared/a b+.jar", "Class-Path: deep/b.jar optional.jar ../out/app.jar");
    jar("shared/deep/b.jar", "");
    jar("shared/unused.jar", "");
    text("out/conf/sub/app.properties");
    text("out/log.xml");
    text("out/lastcall/run/report.json");
    String path =
        "../shared/a%20b+.jar conf/ . gone.jar https://example.test/x.jar " + outside.toUri();

    JavaApp app = read(jar("out/app.jar", MAIN + "\nClass-Path: " + path, "com/shop/Main=17"));

    assertThat(app.files().stream().map(app::name))
        .containsExactly(
            "out/app.jar",
            "shared/a b+.jar",
            "shared/deep/b.jar",
            "out/conf/sub/app.properties",
            "out/log.xml",
            outside.toString());
    assertThat(app.jars()).hasSize(4).startsWith(app.main());
    assertThat(app.missing()).containsExactly("gone.jar");
  }

  @Test
  void anEntryThatLeavesTheFolderAndReturnsKeepsTheFoldersName() throws IOException {
    jar("out/a.jar", "");
    JavaApp app = read(jar("out/app.jar", MAIN + "\nClass-Path: ../out/a.jar"));
    assertThat(app.name(app.main())).isEqualTo("out/app.jar");
  }

  @Test
  void quarkusBringsItsIndexAndLibrariesAndTheDigestCoversThem() throws IOException {
    Path run = jar("quarkus-run.jar", "Main-Class: io.quarkus.bootstrap.runner.QuarkusEntryPoint");
    assertThatThrownBy(() -> read(run)).hasMessageContaining("whole quarkus-app folder");
    text("quarkus/quarkus-application.dat");
    text("quarkus-app-dependencies.txt");
    jar("app/shop.jar", "", "com/shop/Orders=21");
    jar("lib/main/a.jar", "", "org/a/A=25");

    JavaApp app = read(run);
    String digest = app.digest();

    assertThat(app.files()).hasSize(4);
    assertThat(app.release()).isEqualTo(21);
    jar("lib/main/a.jar", "", "org/a/B=25");
    assertThat(read(run).digest()).isNotEqualTo(digest);
  }

  @Test
  void theReleaseIsThatOfTheApplicationsOwnClasses() throws IOException {
    assertThat(release(MAIN, "com/shop/Main=17", "com/shop/pay/Card=21", "org/lib/Optional=25"))
        .isEqualTo(21);
    assertThat(release("Main-Class: Main", "Main=11", "module-info=25")).isEqualTo(11);
    assertThat(
            release(
                "Main-Class: io.vertx.core.Launcher",
                "io/vertx/core/Launcher=8",
                "shop/Orders=21",
                "META-INF/versions/25/a/A=25"))
        .isEqualTo(21);
    assertThat(
            release(
                "Main-Class: a.Launcher\nSpring-Boot-Classes: BOOT-INF/classes/",
                "a/Launcher=17",
                "BOOT-INF/classes/b/Main=25"))
        .isEqualTo(25);
    assertThat(read(jar("old.jar", MAIN, "com/shop/Main=8")).chosenRelease()).isEqualTo(17);
  }

  @Test
  void aJarThatCannotStartIsRefusedWithTheReason() {
    assertThatThrownBy(() -> read(jar("shop-1.0-plain.jar", "")))
        .hasMessageContainingAll("no Main-Class", "Name shop-1.0.jar");
    assertThatThrownBy(() -> read(jar("thin.jar", ""))).hasMessageContaining("target.distribution");
    assertThatThrownBy(() -> read(text("text.jar"))).hasMessageContaining("is not a jar");
    assertThatThrownBy(() -> read(jar("app.jar", MAIN + "\nClass-Path: lib/shop.jar")))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("com.shop.Main", "lib/shop.jar");
  }

  @Test
  void aDistributionIsTheSameAsAFolderAZipAndATar() throws IOException {
    Path script = Jars.text(folder.resolve("shop-1.0/bin/shop"), SCRIPT);
    Jars.text(folder.resolve("shop-1.0/bin/migrate"), SCRIPT);
    text("shop-1.0/bin/shop.bat");
    jar("shop-1.0/lib/shop.jar", "", "com/shop/Main=21");
    jar("shop-1.0/lib/a.jar", "", "org/a/A=25");
    List<Path> files = JavaApp.filesIn(folder);
    try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("shop.zip")));
        var tar =
            new TarArchiveOutputStream(
                new GZIPOutputStream(Files.newOutputStream(folder.resolve("shop.tgz"))))) {
      for (Path file : files) {
        zip.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
        Files.copy(file, zip);
        tar.putArchiveEntry(new TarArchiveEntry(file, folder.relativize(file).toString()));
        Files.copy(file, tar);
        tar.closeArchiveEntry();
      }
    }
    String digest = distribution(script).digest();
    text("shop-1.0/lastcall-runs/1/report.json");

    for (String name : List.of("shop-1.0", "", "shop.zip", "shop.tgz")) {
      JavaApp app = distribution(folder.resolve(name));
      assertThat(app.command("java", app.name(app.main()))).containsExactly("/bin/sh", "bin/shop");
      assertThat(app.jars().stream().map(app::name)).containsExactly("lib/shop.jar", "lib/a.jar");
      assertThat(app.release()).isEqualTo(21);
      assertThat(app.digest()).isEqualTo(digest);
    }
    assertThat(distribution(script.resolveSibling("migrate")).digest()).isNotEqualTo(digest);
  }

  @Test
  void whatIsNoDistributionIsRefused() throws IOException {
    assertThatThrownBy(() -> distribution(folder)).hasMessageContaining("gradle installDist");
    assertThatThrownBy(() -> distribution(jar("lib/a.jar", ""))).hasMessageContaining("target.jar");
    Jars.text(folder.resolve("bin/a"), SCRIPT);
    Jars.text(folder.resolve("bin/b"), SCRIPT);
    assertThatThrownBy(() -> distribution(folder)).hasMessageContaining("[bin/a, bin/b]");
    Path archive = folder.resolve("stray.zip");
    try (var zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      zip.putNextEntry(new ZipEntry("../stray"));
    }
    assertThatThrownBy(() -> distribution(archive)).hasMessageContaining("outside its own folder");
  }

  private int release(String manifest, String... classes) throws IOException {
    return read(jar("app.jar", manifest, classes)).release();
  }

  private Path jar(String name, String manifest, String... classes) throws IOException {
    return Jars.write(folder.resolve(name), manifest, classes);
  }

  private Path text(String name) throws IOException {
    return Jars.text(folder.resolve(name), "text");
  }

  private JavaApp read(Path jar) {
    return JavaApp.of(new Artifact.Jar(jar), owner);
  }

  private JavaApp distribution(Path path) {
    return JavaApp.of(new Artifact.Distribution(path), owner);
  }
}
