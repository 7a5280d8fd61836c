package dev.lastcall.engine.broker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.broker.ClientOwners.Candidate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClientOwnersTest {
  private final ClientOwners owners = new ClientOwners();
  private final List<Candidate> replicas = new ArrayList<>();

  private void start(String... addresses) {
    replicas.add(0, new Candidate(replicas.size(), Set.of(addresses), true));
  }

  /** Each is written as name@address. */
  private void see(String... clients) {
    owners.note(
        Stream.of(clients)
            .map(client -> client.split("@", 2))
            .map(parts -> new BrokerClient(parts[0], parts[1], !parts[0].equals("retries")))
            .collect(Collectors.toSet()),
        replicas);
  }

  @Test
  void anOlderReplicasNewConsumerDoesNotMakeTheLatestReady() {
    start("one");
    see("a@one");
    start("two");
    see("a@one", "b@one", "stranger@elsewhere", "retries@two");

    assertThat(owners.of(0)).containsOnly("a", "b");
    assertThat(owners.of(1)).containsOnly("retries");
    assertThat(owners.consumes(1)).isFalse();
  }

  @Test
  void anAddressThatIsUsedAgainIsTheNewReplicas() {
    start("one");
    see("a@one");
    start("one");
    see("a@one", "b@one");

    assertThat(owners.of(0)).containsOnly("a");
    assertThat(owners.of(1)).containsOnly("b");
  }

  @Test
  void aConsumerThatComesBeforeItsAddressIsKnownIsPlacedLater() {
    start("one");
    start();
    see("a@one", "b@two");
    assertThat(owners.consumes(1)).isFalse();

    replicas.set(0, new Candidate(1, Set.of("two"), true));
    see("a@one", "b@two");
    assertThat(owners.consumes(1)).isTrue();
  }

  @Test
  void behindAProxyANewNameReplacesOneThatHasGoneUnlessSeveralHave() {
    start("one");
    see("a@proxy");
    start("two");
    see("a@proxy", "b@proxy");
    see("b@proxy", "c@proxy");
    see("d@proxy");
    see("d@proxy", "e@proxy");

    assertThat(owners.of(0)).containsOnly("a", "c");
    assertThat(owners.of(1)).containsOnly("b");
  }
}
