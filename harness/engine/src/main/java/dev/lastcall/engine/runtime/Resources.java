package dev.lastcall.engine.runtime;

import dev.lastcall.scenario.SetupException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** For runtimes: things that are closed together, the newest first. Safe for several threads. */
public final class Resources implements AutoCloseable {
  private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();
  private final Object closing = new Object();
  private boolean closed;

  /** Keeps a thing until {@link #close}. One that comes too late is closed at once, and refused. */
  public <T> T add(T thing, Consumer<? super T> closer) {
    keep(() -> closer.accept(thing));
    return thing;
  }

  /** A part that closes with the whole, unless it was closed before. */
  public Resources part() {
    Resources part = new Resources();
    Runnable closer = part::close;
    part.add(closer, closers::remove);
    keep(closer);
    return part;
  }

  /** Closes everything, then throws the first failure. A second caller waits for the first. */
  @Override
  public void close() {
    // Clean-up often runs on a thread that was interrupted, and still has to wait for things.
    boolean interrupted = Thread.interrupted();
    List<RuntimeException> failures = new ArrayList<>();
    synchronized (closing) {
      for (Runnable closer = next(); closer != null; closer = next()) {
        try {
          closer.run();
        } catch (RuntimeException e) {
          failures.add(e);
        }
        interrupted |= Thread.interrupted();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  private void keep(Runnable closer) {
    synchronized (closers) {
      if (!closed) {
        closers.push(closer);
        return;
      }
    }
    closer.run();
    throw new SetupException("The run was stopped while it was being set up.");
  }

  private @Nullable Runnable next() {
    synchronized (closers) {
      closed = true;
      return closers.poll();
    }
  }
}
