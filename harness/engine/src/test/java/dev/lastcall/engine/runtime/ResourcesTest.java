package dev.lastcall.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.SetupException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ResourcesTest {
  private final Resources resources = new Resources();
  private final List<String> closed = new ArrayList<>();

  @Test
  void closesEverythingOnceAndNewestFirstDespiteAFailure() {
    resources.add("first", closed::add);
    resources.part().add("part", closed::add);
    resources.add(
        "broken",
        name -> {
          throw new SetupException(name);
        });
    resources.add("last", closed::add);

    assertThatThrownBy(resources::close).hasMessage("broken");
    resources.close();
    assertThat(closed).containsExactly("last", "part", "first");
  }

  @Test
  void closesWhatComesTooLate() {
    resources.close();

    assertThatThrownBy(() -> resources.add("late", closed::add)).isInstanceOf(SetupException.class);
    assertThat(closed).containsExactly("late");
  }

  @Test
  void anInterruptIsKeptButDoesNotReachTheCleanUp() {
    resources.add(
        "interrupted", name -> closed.add(name + " " + Thread.currentThread().isInterrupted()));
    Thread.currentThread().interrupt();
    resources.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(closed).containsExactly("interrupted false");
  }

  @Test
  void aServerThatIsUnusableIsStoppedAndNotLeasedAgain() {
    AtomicInteger started = new AtomicInteger();
    WarmServers<Integer> servers = new WarmServers<>(resources);
    List<Integer> leased = new ArrayList<>();
    List<Integer> stopped = new ArrayList<>();
    for (String variant : List.of("a", "a", "a", "b")) {
      try (Resources stage = resources.part()) {
        leased.add(
            servers.lease(
                variant,
                server -> server != 1,
                owner -> owner.add(started.incrementAndGet(), stopped::add),
                stage));
      }
    }

    assertThat(stopped).containsExactly(1);
    assertThat(leased).containsExactly(1, 2, 2, 3);
  }
}
