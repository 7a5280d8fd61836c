package dev.lastcall.ledger;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.Outcomes;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A kind that exists only in this package: a server in the test's JVM that books orders. */
public final class LedgerKind implements DependencyKind<LedgerKind.Ledger> {

  @FileKey("A ledger.")
  public record Ledger(@FileKey("The name of its book.") String book) implements Dependency {
    @Override
    public List<String> placeholders() {
      return List.of("host", "port", "book-url");
    }

    @Override
    public boolean holds(Class<? extends Outcomes.Source> source) {
      return source == Entries.class;
    }

    @Override
    public boolean injects(Class<? extends Effect> effect) {
      return effect == Effect.Delay.class;
    }
  }

  @FileKey("The entries of a ledger.")
  public record Entries(@FileKey(value = "The ledger.", shorthand = true) String of)
      implements Outcomes.Source {}

  @Override
  public List<Class<? extends Record>> kinds() {
    return List.of(Ledger.class, Entries.class);
  }

  @Override
  public Class<Ledger> type() {
    return Ledger.class;
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Ledger ledger) {
    return start -> {
      var server = new LedgerServer(start.name());
      start.announce(server.endpoint(), at -> Map.of("book-url", at.url() + "/" + ledger.book()));
      return server;
    };
  }
}
