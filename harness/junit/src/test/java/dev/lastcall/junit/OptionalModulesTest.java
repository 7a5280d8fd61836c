package dev.lastcall.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.mysql.MariadbKind;
import dev.lastcall.mysql.MysqlKind;
import java.io.File;
import java.io.IOException;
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
import org.junit.jupiter.params.provider.CsvSource;

/** The Java API with and without the modules that a user adds. */
class OptionalModulesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"mysql,mysql", "mariadb,mysql", "kafka,kafka", "rabbitmq,rabbitmq"})
  void javaAndAFileBothNameTheDependencyToAdd(String kind, String module) throws Exception {
    String start =
        "target: {image: app}\nsubmit: {path: '/${id}'}\nload: [{burst: 1}]\ndependencies:\n  db: ";
    Path word = Files.writeString(folder.resolve("a.yaml"), start + kind);
    Path map = Files.writeString(folder.resolve("b.yaml"), start + "{" + kind + ": {image: a}}");
    String advice = "For " + kind + ", add the dependency dev.lastcall:lastcall-" + module + ".";

    try (var user = withNoOptionalModule()) {
      Method read = user.loadClass(ScenarioReader.class.getName()).getMethod("read", Path.class);
      Method build = user.loadClass(DependencySpec.class.getName()).getDeclaredMethod("build");
      build.setAccessible(true);
      Class<?> scenarios = user.loadClass(Scenarios.class.getName());

      assertThatThrownBy(() -> read.invoke(null, word)).cause().hasMessageContaining(advice);
      assertThatThrownBy(() -> read.invoke(null, map)).cause().hasMessageContaining(advice);
      assertThatThrownBy(() -> build.invoke(scenarios.getMethod(kind).invoke(null)))
          .cause()
          .hasMessage(advice);
      assertThat(build.invoke(scenarios.getMethod("postgres").invoke(null)))
          .asString()
          .startsWith("Postgres");
    }
  }

  @Test
  void aGrpcTaskNamesItsDependencyToo() throws Exception {
    String yaml = "target: {image: a}\nload: [{burst: 1}]\noutcomes: response\nsubmit: ";
    Path file = Files.writeString(folder.resolve("a.yaml"), yaml + "{grpc: {method: a.B/C}}");
    String advice = "For grpc, add the dependency dev.lastcall:lastcall-grpc.";

    try (var user = withNoOptionalModule()) {
      Method read = user.loadClass(ScenarioReader.class.getName()).getMethod("read", Path.class);
      Method grpc = user.loadClass(Scenarios.class.getName()).getMethod("grpc", String.class);

      assertThatThrownBy(() -> read.invoke(null, file)).cause().hasMessageContaining(advice);
      assertThatThrownBy(() -> grpc.invoke(null, "a.B/C")).cause().hasMessage(advice);
    }
  }

  private static URLClassLoader withNoOptionalModule() throws IOException {
    String optional = "(mysql|mariadb|kafka|rabbitmq|amqp|grpc|http2|websocket)";
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.matches(".*(harness.%1$s.target|%1$s[\\w.-]*\\.jar).*".formatted(optional))) {
        classPath.add(Path.of(entry).toUri().toURL());
      }
    }
    return new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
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
