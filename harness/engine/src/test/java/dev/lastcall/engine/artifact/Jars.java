package dev.lastcall.engine.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Writes jars for tests. */
public final class Jars {
  private Jars() {}

  /** A jar whose entries are "NAME=RELEASE", each the header of a class of that release. */
  public static Path write(Path jar, String manifest, String... classes) throws IOException {
    Files.createDirectories(jar.getParent());
    byte[] text = ("Manifest-Version: 1.0\n" + manifest + "\n").getBytes(UTF_8);
    try (var out =
        new JarOutputStream(
            Files.newOutputStream(jar), new Manifest(new ByteArrayInputStream(text)))) {
      for (String entry : classes) {
        String[] parts = entry.split("=", 2);
        out.putNextEntry(new JarEntry(parts[0] + ".class"));
        out.write(
            ByteBuffer.allocate(8)
                .putInt(0xCAFEBABE)
                .putInt(44 + Integer.parseInt(parts[1]))
                .array());
      }
    }
    return jar;
  }

  public static Path text(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
