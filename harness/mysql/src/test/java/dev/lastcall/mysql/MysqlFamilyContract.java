package dev.lastcall.mysql;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What holds on a real server of either product. */
@Tag("examples")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MysqlFamilyContract {
  private final String kind;
  private ServerUnderTest server;

  MysqlFamilyContract(String kind) {
    this.kind = kind;
  }

  @BeforeAll
  void open(@TempDir Path folder) throws IOException {
    // The script that builds the stand-ins leaves MySQL out where it cannot install it.
    assumeTrue(
        Settings.get("image." + kind).isPresent()
            || !Settings.get("pull").equals(Optional.of("never")),
        "There is no image of " + kind + ", and pulling is off");
    ServiceRuntime runtime = Runtimes.open("container");
    server = new ServerUnderTest(kind, new DependencyBench(runtime, folder), runtime);
  }

  @AfterEach
  void endRun() {
    server.bench().endRun();
  }

  @AfterAll
  void close() {
    if (server != null) {
      server.bench().close();
    }
  }

  @Nested
  class Scripts extends ScriptCases {
    Scripts() {
      super(server);
    }
  }

  @Nested
  class Rows extends OutcomeCases {
    Rows() {
      super(server);
    }
  }

  @Nested
  class NetworkHarm extends FaultCases {
    NetworkHarm() {
      super(server);
    }
  }

  @Nested
  class WholeRuns extends WholeRunCases {
    WholeRuns() {
      super(server);
    }
  }
}
