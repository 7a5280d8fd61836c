package dev.lastcall.recordings;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyReader;

/**
 * A recording's characters, with a limit on one record so that a broken file cannot fill memory.
 */
final class BoundedReader extends ProxyReader {
  private static final int MAX_RECORD = 4_000_000;
  private static final int HEAD_CHARS = 1_000_000;
  private static final int HEAD_LINES = 1000;

  private long inRecord;

  private BoundedReader(Reader in) {
    super(in);
  }

  static BoundedReader open(Path file) throws IOException {
    InputStream raw = new JoinedParts(Files.newInputStream(file));
    try {
      BOMInputStream bytes =
          BOMInputStream.builder()
              .setInputStream(raw)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
              .get();
      return new BoundedReader(
          new InputStreamReader(bytes, bytes.hasBOM() ? bytes.getBOMCharsetName() : "UTF-8"));
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  /** The first lines that are not blank, by which a format is known. */
  static List<String> head(Path file) throws IOException {
    StringWriter start = new StringWriter();
    try (BoundedReader text = open(file)) {
      IOUtils.copyLarge(text, start, 0, HEAD_CHARS);
    }
    return start.toString().lines().filter(line -> !line.isBlank()).limit(HEAD_LINES).toList();
  }

  void endOfRecord() {
    inRecord = 0;
  }

  @Override
  protected void afterRead(int count) {
    inRecord += count;
    if (inRecord > MAX_RECORD) {
      throw new BadRecording(
          "a line or record is longer than the limit of 4,000,000 characters. Is a quote left"
              + " open?");
    }
  }
}
