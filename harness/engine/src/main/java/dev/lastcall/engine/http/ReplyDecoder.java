package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;
import org.eclipse.jetty.http.GZIPContentDecoder;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.jspecify.annotations.Nullable;

/** Turns a reply's bytes into text as they come. A piece may end in the middle of a character. */
final class ReplyDecoder {
  private static final int INFLATED_AT_ONCE = 8192;

  private final CharsetDecoder characters;
  private final Consumer<CharSequence> reader;
  private final @Nullable GZIPContentDecoder gzip;
  private ByteBuffer left = ByteBuffer.allocate(0);

  ReplyDecoder(HttpFields headers, Consumer<CharSequence> reader) {
    this.reader = reader;
    characters =
        charset(headers.get(HttpHeader.CONTENT_TYPE))
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE);
    gzip = headers.contains(HttpHeader.CONTENT_ENCODING, "gzip") ? new Gzip() : null;
  }

  /** Throws if the reply says that it is gzip, and is not. */
  void add(ByteBuffer bytes) {
    if (gzip == null) {
      decode(bytes);
    } else {
      gzip.decode(bytes).release();
    }
  }

  private void decode(ByteBuffer bytes) {
    left = ByteBuffer.allocate(left.remaining() + bytes.remaining()).put(left).put(bytes).flip();
    CharBuffer text = CharBuffer.allocate((int) (left.remaining() * characters.maxCharsPerByte()));
    characters.decode(left, text, false);
    left = ByteBuffer.allocate(left.remaining()).put(left).flip();
    reader.accept(text.flip());
  }

  private static Charset charset(@Nullable String contentType) {
    try {
      String name = contentType == null ? null : MimeTypes.getCharsetFromContentType(contentType);
      return name == null ? UTF_8 : Charset.forName(name);
    } catch (IllegalArgumentException unknown) {
      return UTF_8;
    }
  }

  private final class Gzip extends GZIPContentDecoder {
    Gzip() {
      super(INFLATED_AT_ONCE);
    }

    @Override
    protected boolean decodedChunk(RetainableByteBuffer chunk) {
      ReplyDecoder.this.decode(chunk.getByteBuffer());
      return false;
    }
  }
}
