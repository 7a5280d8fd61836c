package dev.lastcall.report.write;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Checksum;

/**
 * The last line of a page, a summary or an XML file: a comment with a checksum of the rest. It
 * shows that Lastcall wrote the file, and that nobody has changed it since.
 */
public final class Seal {
  /** How a seal begins. */
  public static final String START = "<!-- Written by Lastcall, checksum ";

  private Seal() {}

  public static void write(Path file, String text) {
    write(file, out -> out.write(text.getBytes(UTF_8)));
  }

  /** Writes a file whole, and seals it. The content must leave the stream open. */
  public static void write(Path file, WholeFile.Content content) {
    WholeFile.write(
        file,
        out -> {
          var summed = new CheckedOutputStream(out, new CRC32());
          content.writeTo(summed);
          out.write(of(summed.getChecksum()));
        });
  }

  public static boolean isIntact(Path file) throws IOException {
    Checksum sum = new CRC32();
    long left = Files.size(file) - of(sum).length;
    try (InputStream in = Files.newInputStream(file)) {
      while (left > 0) {
        byte[] block = in.readNBytes((int) Math.min(left, 1 << 16));
        sum.update(block);
        left = block.length == 0 ? 0 : left - block.length;
      }
      return Arrays.equals(in.readAllBytes(), of(sum));
    }
  }

  private static byte[] of(Checksum sum) {
    return ("\n" + START + HexFormat.of().toHexDigits((int) sum.getValue()) + " -->\n")
        .getBytes(US_ASCII);
  }
}
