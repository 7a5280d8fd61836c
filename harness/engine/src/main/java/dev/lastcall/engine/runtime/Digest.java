package dev.lastcall.engine.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** For runtimes: the hash that names what was tested. */
public final class Digest {
  private final MessageDigest sha256;

  public Digest() {
    try {
      sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  public Digest add(String word) {
    sha256.update((word + '\0').getBytes(UTF_8));
    return this;
  }

  public Digest add(Path file) {
    try {
      Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), sha256));
      return this;
    } catch (IOException e) {
      throw new SetupException("Cannot read " + file + ": " + e, e);
    }
  }

  /** "sha256:" and the hash of what was added. */
  public String finish() {
    return "sha256:" + HexFormat.of().formatHex(sha256.digest());
  }
}
