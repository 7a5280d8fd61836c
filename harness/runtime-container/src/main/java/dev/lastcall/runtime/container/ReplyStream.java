package dev.lastcall.runtime.container;

import com.github.dockerjava.api.async.ResultCallback;
import java.io.Closeable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Takes a stream of the engine's replies, and tells its end through a future. */
final class ReplyStream<T> extends ResultCallback.Adapter<T> {
  private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();
  private final Consumer<T> each;

  ReplyStream(Consumer<T> each) {
    this.each = each;
  }

  Future<Boolean> opened() {
    return opened;
  }

  Future<Boolean> done() {
    return done;
  }

  @Override
  public void onStart(Closeable stream) {
    super.onStart(stream);
    opened.complete(true);
  }

  @Override
  public void onNext(T reply) {
    each.accept(reply);
  }

  @Override
  public void onError(Throwable failure) {
    opened.completeExceptionally(failure);
    done.completeExceptionally(failure);
    // Closes the stream. The inherited onError would also log a stack trace.
    super.onComplete();
  }

  @Override
  public void onComplete() {
    done.complete(true);
    super.onComplete();
  }
}
