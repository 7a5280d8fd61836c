package dev.lastcall.engine.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A server's side of TLS, with a certificate that nobody has signed. */
public final class SelfSigned {
  private static final String PASSWORD = "for-this-test";

  private SelfSigned() {}

  public static SSLContext forName(String name, Path folder) throws Exception {
    Path file = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> words = new ArrayList<>(List.of(keytool, "-keystore", file.toString()));
    words.addAll(
        List.of("-storepass", PASSWORD, "-genkeypair", "-keyalg", "EC", "-dname", "CN=" + name));
    assertThat(new ProcessBuilder(words).start().waitFor()).isZero();
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    return tls;
  }
}
