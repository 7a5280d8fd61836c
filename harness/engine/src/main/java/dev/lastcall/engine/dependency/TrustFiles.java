package dev.lastcall.engine.dependency;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files by which a target trusts its dependencies. A program takes one, so each holds all. */
public final class TrustFiles {
  private static final String STORE = "truststore.jks";
  private static final String PEM = "ca.pem";

  /** The files' names, by what follows a dependency's name in their placeholders. */
  public static final Map<String, String> NAMES = Map.of("truststore", STORE, "ca-file", PEM);

  private TrustFiles() {}

  /** The name of the file that a placeholder stands for, if it is for one. */
  public static Optional<String> named(String placeholder) {
    return Optional.ofNullable(NAMES.get(placeholder.replaceFirst("^[\\w-]+\\.", "")));
  }

  /** The files' contents by name, or none if there is no certificate. */
  static Map<String, byte[]> of(List<Certificate> certificates) {
    if (certificates.isEmpty()) {
      return Map.of();
    }
    try {
      // Unlike PKCS12, this type opens without its password.
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, null);
      StringBuilder pem = new StringBuilder();
      for (Certificate each : certificates) {
        store.setCertificateEntry("lastcall-" + store.size(), each);
        pem.append("-----BEGIN CERTIFICATE-----\n")
            .append(Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(each.getEncoded()))
            .append("\n-----END CERTIFICATE-----\n");
      }
      ByteArrayOutputStream jks = new ByteArrayOutputStream();
      store.store(jks, "changeit".toCharArray());
      return Map.of(
          STORE, jks.toByteArray(),
          PEM, pem.toString().getBytes(US_ASCII));
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
