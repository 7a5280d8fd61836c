package dev.lastcall.engine.dependency.wiremock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.runtime.Programs;
import dev.lastcall.engine.runtime.TemporaryFolder;
import dev.lastcall.scenario.SetupException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** A key and a self-signed certificate that one stub uses for one run. */
public final class StubCertificate {
  /** The key lives for a run and guards nothing, so its password is no secret. */
  public static final String PASSWORD = "lastcall";

  public static final String TYPE = "PKCS12";

  private static final String ALIAS = "stub";

  private final byte[] keyStore;
  private final Certificate certificate;

  /** Makes one for these host names and addresses. The JDK can do that only through keytool. */
  StubCertificate(List<String> hosts) {
    try (TemporaryFolder folder = TemporaryFolder.in(TemporaryFolder.usualParent())) {
      Path file = folder.path().resolve("stub.p12");
      keytool(file, hosts);
      keyStore = Files.readAllBytes(file);
      KeyStore made = KeyStore.getInstance(TYPE);
      made.load(new ByteArrayInputStream(keyStore), PASSWORD.toCharArray());
      certificate = made.getCertificate(ALIAS);
    } catch (IOException | GeneralSecurityException e) {
      throw new SetupException("Cannot make a certificate for a stub: " + e.getMessage(), e);
    }
  }

  public byte[] keyStore() {
    return keyStore.clone();
  }

  Certificate certificate() {
    return certificate;
  }

  private static void keytool(Path file, List<String> hosts) throws IOException {
    // A certificate cannot hold a name with an underscore.
    String names =
        hosts.stream()
            .filter(host -> host.matches("[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?"))
            .distinct()
            .map(host -> (host.matches("[\\d.]+") ? "ip:" : "dns:") + host)
            .collect(Collectors.joining(","));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    // It begins yesterday, since an engine's clock may be behind. OpenSSL tells two apart by name.
    String options =
        "-genkeypair -keyalg EC -groupname secp256r1 -startdate -1d -validity 4 -storetype %s"
            + " -storepass %s -alias %s -dname CN=lastcall-%s -ext eku=serverAuth -ext san=%s"
            + " -keystore";
    command.addAll(
        List.of(options.formatted(TYPE, PASSWORD, ALIAS, UUID.randomUUID(), names).split(" ")));
    command.add(file.toString());
    Process keytool = Programs.startDetached(new ProcessBuilder(command).redirectErrorStream(true));
    keytool.getOutputStream().close();
    String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    if (keytool.onExit().join().exitValue() != 0) {
      throw new IOException(said.strip());
    }
  }
}
