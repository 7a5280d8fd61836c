package dev.lastcall.engine.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;

/** For runtimes: the last few kilobytes of a server's output, to show when it fails to start. */
public final class LogTail extends OutputStream {
  private final byte[] ring = new byte[4096];
  private long written;

  @Override
  public synchronized void write(int value) {
    ring[(int) (written++ % ring.length)] = (byte) value;
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    for (int i = Math.max(0, length - ring.length); i < length; i++) {
      write(bytes[offset + i]);
    }
  }

  @Override
  public synchronized String toString() {
    byte[] kept = new byte[(int) Math.min(written, ring.length)];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = ring[(int) ((written - kept.length + i) % ring.length)];
    }
    return new String(kept, UTF_8).strip();
  }
}
