package dev.lastcall.engine.dependency.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.dependency.postgres.PostgresKind;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Images that are told where the dependencies are. */
@Timeout(120)
public abstract class ImageCases {
  private final DependencyBench bench;

  protected ImageCases(DependencyBench bench) {
    this.bench = bench;
  }

  private static Dependency naming(String... args) {
    return new ImageKind.Image("unknown", 8080, Map.of(), List.of(args));
  }

  @Test
  void twoCanNameEachOtherAndAFaultedOneIsItsProxy() {
    Dependency both = naming("${a.url}", "${b.url}");

    Dependencies all =
        bench.run(
            Map.of("a", both, "b", both), new Fault("b", Duration.ZERO, null, new Effect.Down()));

    List<String> addresses = List.of(all.value("a.url"), bench.route("b").entrance().url());
    assertThat(bench.images())
        .extracting(ImageKind.Image::args)
        .containsExactly(addresses, addresses);
  }

  @Test
  void oneThatWaitsForAFailedDependencyIsNeverStarted(@TempDir Path folder) throws IOException {
    Path script = Files.writeString(folder.resolve("bad.sql"), "select nothing");
    Map<String, Dependency> all = new LinkedHashMap<>();
    all.put("cache", naming("${db.jdbc-url}"));
    all.put("db", new PostgresKind.Postgres(List.of(script), null));

    assertThatThrownBy(() -> bench.run(all))
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith(script + ":1: ");
    assertThat(bench.images()).isEmpty();
  }
}
