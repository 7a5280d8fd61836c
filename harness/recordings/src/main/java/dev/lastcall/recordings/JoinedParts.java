package dev.lastcall.recordings;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * The bytes of gzipped and plain files that were joined in any order. The JDK's GZIPInputStream
 * will not do: it drops whatever follows the last gzipped part, and says nothing.
 */
final class JoinedParts extends InputStream {
  private static final int CHUNK = 1 << 16;
  // No UTF-8 text holds these bytes, so they can be looked for anywhere in a plain part.
  private static final byte[] MAGIC = {0x1f, (byte) 0x8b};
  private static final int HEADER_CRC = 2;
  private static final int EXTRA = 4;
  private static final int NAME = 8;
  private static final int COMMENT = 16;

  private final PushbackInputStream in;
  private final DataInputStream data;
  private final Inflater inflater = new Inflater(true);
  private final CRC32 crc = new CRC32();
  private final byte[] packed = new byte[CHUNK];
  private int packedLength;
  private boolean inflating;
  private boolean wasGzip;
  private boolean lineIsOpen;

  JoinedParts(InputStream file) {
    in = new PushbackInputStream(file, CHUNK + MAGIC.length);
    data = new DataInputStream(in);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = 0;
    while (count == 0 && length > 0) {
      count = inflating ? inflate(into, offset, length) : next(into, offset, length);
    }
    if (count > 0) {
      // In UTF-16 a line end may finish with a zero.
      lineIsOpen = into[offset + count - 1] != '\n' && into[offset + count - 1] != 0;
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    in.close();
  }

  private int next(byte[] into, int offset, int length) throws IOException {
    byte[] start = in.readNBytes(MAGIC.length);
    if (start.length == 0) {
      return -1;
    }
    in.unread(start);
    boolean gzip = start.length == MAGIC.length && start[0] == MAGIC[0] && start[1] == MAGIC[1];
    // Two gzipped parts may share a line, as bgzip writes them. A gzipped and a plain one never do.
    if (gzip != wasGzip && lineIsOpen) {
      into[offset] = '\n';
      return 1;
    }
    wasGzip = gzip;
    if (gzip) {
      skipHeader();
      return 0;
    }
    int count = in.read(into, offset, Math.min(length, CHUNK));
    for (int i = 1; i < count; i++) {
      if (into[offset + i] == MAGIC[0]) {
        in.unread(into, offset + i, count - i);
        return i;
      }
    }
    return count;
  }

  private void skipHeader() throws IOException {
    data.skipNBytes(3);
    int flags = data.readUnsignedByte();
    data.skipNBytes(6);
    if ((flags & EXTRA) != 0) {
      data.skipNBytes(Short.toUnsignedInt(Short.reverseBytes(data.readShort())));
    }
    for (int texts = Integer.bitCount(flags & (NAME | COMMENT)); texts > 0; ) {
      texts -= data.readByte() == 0 ? 1 : 0;
    }
    data.skipNBytes((flags & HEADER_CRC) != 0 ? 2 : 0);
    inflater.reset();
    crc.reset();
    inflating = true;
  }

  private int inflate(byte[] into, int offset, int length) throws IOException {
    try {
      int count = inflater.inflate(into, offset, length);
      crc.update(into, offset, count);
      if (inflater.finished()) {
        checkTrailer();
      } else if (count == 0 && inflater.needsInput()) {
        packedLength = in.read(packed);
        if (packedLength < 0) {
          throw new EOFException();
        }
        inflater.setInput(packed, 0, packedLength);
      }
      return count;
    } catch (DataFormatException e) {
      throw new ZipException(e.getMessage());
    }
  }

  private void checkTrailer() throws IOException {
    in.unread(packed, packedLength - inflater.getRemaining(), inflater.getRemaining());
    if (Integer.reverseBytes(data.readInt()) != (int) crc.getValue()
        || Integer.reverseBytes(data.readInt()) != (int) inflater.getBytesWritten()) {
      throw new ZipException("wrong checksum");
    }
    inflating = false;
  }
}
