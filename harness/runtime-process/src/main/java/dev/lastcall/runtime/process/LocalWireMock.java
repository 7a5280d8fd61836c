package dev.lastcall.runtime.process;

import static java.util.Objects.requireNonNull;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.common.Json;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import dev.lastcall.engine.dependency.wiremock.StubCertificate;
import dev.lastcall.engine.dependency.wiremock.WireMockSpec;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** WireMock inside the harness. */
public final class LocalWireMock implements LocalProgram {
  @Override
  public String name() {
    return "wiremock";
  }

  @Override
  public String diagnose() {
    return "WireMock: embedded";
  }

  @Override
  public Started start(Resources owner) {
    return start(owner, WireMockConfiguration.options());
  }

  @Override
  public Started startAt(int port, ServerSpec spec, Resources owner) {
    Path keyStore = Folders.temporary(owner).resolve("stub.p12");
    try {
      Files.write(keyStore, requireNonNull(((WireMockSpec) spec).key()).keyStore());
    } catch (IOException e) {
      throw new SetupException("WireMock did not start: " + e, e);
    }
    return start(
        owner,
        WireMockConfiguration.options()
            .httpsPort(port)
            .http2TlsDisabled(true)
            .keystorePath(keyStore.toString())
            .keystoreType(StubCertificate.TYPE)
            .keystorePassword(StubCertificate.PASSWORD)
            .keyManagerPassword(StubCertificate.PASSWORD));
  }

  private static Started start(Resources owner, WireMockConfiguration options) {
    // By default WireMock would load, and write to, the caller's src/test/resources.
    Path root = Folders.temporary(owner);
    try {
      Files.createDirectory(root.resolve("mappings"));
      Files.createDirectory(root.resolve("__files"));
      // Left to the first calls, each server thread would build a mapper of its own, and be late.
      var unused = Json.getObjectMapper();
      WireMockServer server =
          new WireMockServer(
              options
                  .bindAddress(Ports.LOOPBACK)
                  .dynamicPort()
                  .usingFilesUnderDirectory(root.toString())
                  .asynchronousResponseEnabled(true)
                  .asynchronousResponseThreads(16)
                  .containerThreads(64)
                  .jettyAcceptQueueSize(4096)
                  .jettyStopTimeout(0L)
                  .http2PlainDisabled(true)
                  .stubRequestLoggingDisabled(true));
      server.start();
      owner.add(server, WireMockServer::stop);
      return new Started(server.port(), "", server::isRunning);
    } catch (IOException | RuntimeException e) {
      throw new SetupException("WireMock did not start: " + e, e);
    }
  }
}
