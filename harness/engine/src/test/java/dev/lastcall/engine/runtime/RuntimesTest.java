package dev.lastcall.engine.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.SetupException;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RuntimesTest {
  private record Provider(String name, Optional<String> unavailable) implements RuntimeProvider {
    @Override
    public List<String> diagnose() {
      return List.of();
    }

    @Override
    public ServiceRuntime open() {
      throw new UnsupportedOperationException("opened " + name);
    }
  }

  private final Provider process = new Provider("process", Optional.empty());
  private final Provider noEngine = new Provider("container", Optional.of("no engine answers."));

  @Test
  void autoPrefersContainersAndFallsBackToProcesses() {
    assertThatThrownBy(
            () ->
                Runtimes.open(
                    "auto", List.of(process, new Provider("container", Optional.empty()))))
        .hasMessage("opened container");
    PrintStream usual = System.err;
    LogTail said = new LogTail();
    System.setErr(new PrintStream(said, true, UTF_8));
    try {
      assertThatThrownBy(() -> Runtimes.open("auto", List.of(process, noEngine)))
          .hasMessage("opened process");
    } finally {
      System.setErr(usual);
    }
    assertThat(said)
        .hasToString(
            "Lastcall: Running on the process runtime. The container runtime cannot be used: no"
                + " engine answers.");
  }

  @Test
  void aNamedRuntimeIsNeverReplaced() {
    assertThatThrownBy(() -> Runtimes.open("container", List.of(process, noEngine)))
        .isInstanceOf(SetupException.class)
        .hasMessage("The container runtime cannot be used: no engine answers.");
    assertThatThrownBy(() -> Runtimes.open("docker", List.of(process)))
        .hasMessageContaining("Use auto, container or process");
  }

  @Test
  void namesTheArtifactToAdd() {
    assertThatThrownBy(() -> Runtimes.open("auto", List.of(noEngine)))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("no engine answers", "dev.lastcall:lastcall-runtime-process");
  }
}
