package dev.lastcall.engine.outcome;

import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.history.Sight;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Outcomes from the caller's Java code.
 *
 * @param limit the longest that one call may take
 */
record CallbackSource(Outcomes.Callback callback, Duration limit) implements Source {

  @Override
  public Sight sight() {
    return new Sight(Sight.Kind.CALLBACK, false, true, false, 0, null);
  }

  @Override
  public boolean read(Reading reading, Consumer<Match> sink) throws InterruptedException {
    // The caller's code may never return, and may ignore an interrupt.
    FutureTask<List<Outcomes.Row>> rows =
        new FutureTask<>(() -> List.copyOf(callback.rows().call()));
    var unused = Waiting.inBackground("callback", Executors.callable(rows));
    try {
      rows.get(limit.toNanos(), TimeUnit.NANOSECONDS).stream().map(Match::of).forEach(sink);
      return true;
    } catch (ExecutionException e) {
      throw new SetupException("The outcomes callback threw " + e.getCause(), e);
    } catch (TimeoutException e) {
      throw new SetupException(
          "The outcomes callback did not return within %s. If it needs longer, raise settle."
              .formatted(Words.time(limit)),
          e);
    } finally {
      rows.cancel(true);
    }
  }

  @Override
  public String advice() {
    return "The outcomes callback must return a row with the id of every task that has ended.";
  }
}
