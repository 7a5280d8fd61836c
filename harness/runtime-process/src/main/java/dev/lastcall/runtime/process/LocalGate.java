package dev.lastcall.runtime.process;

import dev.lastcall.engine.hold.GateSpec;
import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The gate, on the Java that runs the harness. */
public final class LocalGate implements LocalProgram {
  @Override
  public String name() {
    return new GateSpec().name();
  }

  @Override
  public String diagnose() {
    return "Gate: built in";
  }

  @Override
  public Started start(Resources owner) {
    Path jar = Folders.temporary(owner).resolve("gate.jar");
    try {
      Files.write(jar, GateSpec.jar());
    } catch (IOException e) {
      throw new SetupException("The gate did not start: " + e, e);
    }
    int port = Ports.any(owner);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var server = new ProcessBuilder(GateSpec.command(java, jar.toString(), Ports.LOOPBACK, port));
    Child child = Child.start(server, new LogTail(), owner);
    child.awaitReady("The gate", () -> Ports.address(port).outside().answers("/health"));
    return new Started(port, "", child::isAlive);
  }
}
