package dev.lastcall.runtime.container;

import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.StreamType;
import dev.lastcall.scenario.SetupException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;

/** Merges a container's two outputs by whole lines, since the engine cuts them anywhere. */
final class LineMerger implements Consumer<Frame> {
  private static final int LONGEST = 64 * 1024;

  private final Map<StreamType, ByteArrayOutputStream> unfinished = new EnumMap<>(StreamType.class);
  private final OutputStream log;

  LineMerger(OutputStream log) {
    this.log = log;
  }

  @Override
  public synchronized void accept(Frame frame) {
    ByteArrayOutputStream pending =
        unfinished.computeIfAbsent(frame.getStreamType(), type -> new ByteArrayOutputStream());
    byte[] bytes = frame.getPayload();
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    pending.write(bytes, 0, end);
    if (end > 0 || pending.size() > LONGEST) {
      deliver(pending);
    }
    pending.write(bytes, end, bytes.length - end);
  }

  /** Delivers last lines that have no line end. */
  synchronized void finish() {
    unfinished.values().forEach(this::deliver);
  }

  private void deliver(ByteArrayOutputStream pending) {
    try {
      pending.writeTo(log);
      pending.reset();
    } catch (IOException e) {
      throw new SetupException("Cannot write the target's log: " + e.getMessage());
    }
  }
}
