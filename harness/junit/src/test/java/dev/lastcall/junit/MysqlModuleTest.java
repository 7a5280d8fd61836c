package dev.lastcall.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.mysql.MariadbKind;
import dev.lastcall.mysql.MysqlKind;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java API with and without lastcall-mysql, which is optional. */
class MysqlModuleTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"mysql", "mariadb"})
  void javaAndAFileBothNameTheDependencyToAdd(String kind) throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.matches(".*(harness.mysql.target|(mysql|mariadb)[\\w.-]*\\.jar).*")) {
        classPath.add(Path.of(entry).toUri().toURL());
      }
    }
    String start =
        "target: {image: app}\nsubmit: {path: '/${id}'}\nload: [{burst: 1}]\ndependencies:\n  db: ";
    Path word = Files.writeString(folder.resolve("a.yaml"), start + kind);
    Path map = Files.writeString(folder.resolve("b.yaml"), start + "{" + kind + ": {image: a}}");
    String advice = "For " + kind + ", add the dependency dev.lastcall:lastcall-mysql.";

    try (var user =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Method read = user.loadClass(ScenarioReader.class.getName()).getMethod("read", Path.class);
      Method build = user.loadClass(DependencySpec.class.getName()).getDeclaredMethod("build");
      build.setAccessible(true);
      Class<?> scenarios = user.loadClass(Scenarios.class.getName());
      Object database = scenarios.getMethod(kind).invoke(null);

      assertThatThrownBy(() -> read.invoke(null, word)).cause().hasMessageContaining(advice);
      assertThatThrownBy(() -> read.invoke(null, map)).cause().hasMessageContaining(advice);
      assertThatThrownBy(() -> build.invoke(database)).cause().hasMessage(advice);
      assertThat(build.invoke(scenarios.getMethod("postgres").invoke(null)))
          .asString()
          .startsWith("Postgres");
    }
  }

  @Test
  void theModuleGivesJavaTheRecordsOfAFile() {
    List<Path> init = List.of(UserPaths.of("a.sql"), UserPaths.of("b"));

    assertThat(Scenarios.mysql().init("a.sql").image("m:9").init("b").build())
        .isEqualTo(new MysqlKind.Mysql(init, "m:9"));
    assertThat(Scenarios.mariadb().init("a.sql", "b").build())
        .isEqualTo(new MariadbKind.Mariadb(init, null));
  }
}
