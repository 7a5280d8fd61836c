package dev.lastcall.engine.runtime;

import dev.lastcall.scenario.SetupException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** For runtimes: things that are closed together, the newest first. Safe for several threads. */
public final class Resources implements AutoCloseable {
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final Object closing = new Object();
  private boolean closed;

  /** Keeps a thing until {@link #close}. One that comes too late is closed at once, and refused. */
  public <T> T add(T thing, Consumer<? super T> closer) {
    synchronized (closers) {
      if (!closed) {
        closers.push(() -> closer.accept(thing));
        return thing;
      }
    }
    closer.accept(thing);
    throw new SetupException("The run was stopped while it was being set up.");
  }

  /** A part that closes with the whole, unless it was closed before. */
  public Resources part() {
    Resources part = new Resources();
    Runnable closer = part::close;
    synchronized (closers) {
      if (closed) {
        throw new SetupException("The run was stopped while it was being set up.");
      }
      closers.push(closer);
    }
    return part.forgottenBy(this, closer);
  }

  private Resources forgottenBy(Resources whole, Runnable closer) {
    add(
        closer,
        done -> {
          synchronized (whole.closers) {
            whole.closers.remove(done);
          }
        });
    return this;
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

  private @Nullable Runnable next() {
    synchronized (closers) {
      closed = true;
      return closers.poll();
    }
  }
}
