package dev.lastcall.recordings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Small recordings, written out for a test. */
record SampleFiles(Path folder) {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
  private static final DateTimeFormatter COMBINED =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US)
          .withZone(ZoneOffset.ofHours(1));

  static String combined(int second, String request) {
    return "192.0.2.7 - ann ["
        + COMBINED.format(NOON.plusSeconds(second))
        + "] \""
        + request
        + " HTTP/1.1\" 202 5 \"-\" \"Agent [x] \\x22y\"\n";
  }

  static String prometheus(String... series) {
    return ("{'status':'success','data':{'resultType':'matrix','result':["
            + String.join(",", series)
            + "]}}")
        .replace('\'', '"');
  }

  /** Options as "key=value" words, parted by "&". */
  static Map<String, String> options(@Nullable String text) {
    return text == null || text.isEmpty()
        ? Map.of()
        : Arrays.stream(text.split("&"))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(p -> p[0], p -> p[1]));
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  /** In the text, a tilde stands for a line end. */
  Path file(String text) {
    return file(text.replace('~', '\n').getBytes(UTF_8));
  }

  Path file(byte[] bytes) {
    try {
      return Files.write(Files.createTempFile(folder, "recording", ""), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Recording read(String text) {
    return read(text, "");
  }

  Recording read(String text, @Nullable String options) {
    return Recording.read(file(text), options(options));
  }
}
