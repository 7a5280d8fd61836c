package dev.lastcall.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;

/**
 * Carries the bytes that mysqldump writes for a binary column through a script's text. Each byte
 * that is not UTF-8 stands there as half a surrogate pair, which no text holds.
 */
final class RawBytes {
  private static final int FIRST = Character.MIN_LOW_SURROGATE;

  static String decode(byte[] file) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(file);
    CharBuffer out = CharBuffer.allocate(file.length);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (FIRST + Byte.toUnsignedInt(in.get())));
    }
    return out.flip().toString();
  }

  static boolean within(String text) {
    return text.codePoints().anyMatch(RawBytes::isRaw);
  }

  /** The hexadecimal literal with the bytes of a quoted one, which the driver could not send. */
  static String asHex(String quoted) {
    var bytes = new ByteArrayOutputStream();
    int[] text = quoted.codePoints().toArray();
    for (int i = 1; i < text.length - 1; i++) {
      int c = text[i];
      if (c == '\\') {
        c = text[++i];
        int escape = "0bnrtZ".indexOf(c);
        if (c == '%' || c == '_') {
          bytes.write('\\');
        }
        c = escape < 0 ? c : "\0\b\n\r\t\032".charAt(escape);
      } else if (c == text[0]) {
        i++;
      }
      bytes.writeBytes(
          isRaw(c) ? new byte[] {(byte) (c - FIRST)} : Character.toString(c).getBytes(UTF_8));
    }
    return "X'" + HexFormat.of().formatHex(bytes.toByteArray()) + "'";
  }

  private static boolean isRaw(int c) {
    return c >= FIRST && c <= FIRST + 0xFF;
  }
}
