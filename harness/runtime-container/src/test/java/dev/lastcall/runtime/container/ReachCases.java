package dev.lastcall.runtime.container;

import static dev.lastcall.engine.runtime.Reach.BEHIND_PROXY;
import static dev.lastcall.engine.runtime.Reach.DIRECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.dockerjava.api.model.ExposedPort;
import dev.lastcall.engine.dependency.image.ImageKind;
import dev.lastcall.engine.dependency.image.ImageSpec;
import dev.lastcall.engine.proxy.ToxiproxySpec;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Show;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import eu.rekawek.toxiproxy.ToxiproxyClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who reaches a server that is behind a proxy, and whom it reaches. Every server is a puppet. */
abstract class ReachCases {
  private static final int PORT = 9000;

  @TempDir Path folder;

  abstract Stage stage();

  abstract ServiceRuntime runtime();

  @Test
  final void onlyTheProxyAndTheHarnessReachAServerBehindAProxy() throws IOException {
    Stage stage = stage();
    Path dockerfile = LocalImages.dockerfile(folder, "ARG JAVA_IMAGE\nFROM $JAVA_IMAGE");
    Show target = Show.open(stage, Show.target(new Artifact.Dockerfile(dockerfile)));
    Stage.Reservation hiddenPlace = stage.reserve(PORT, BEHIND_PROXY);
    Stage.Reservation directPlace = stage.reserve(PORT, DIRECT);
    Lease proxy = stage.lease(new ToxiproxySpec(), DIRECT);
    Endpoint entrance = route(proxy, hiddenPlace.inside());

    String image = target.process().digest();
    Endpoint hidden =
        stage.lease(puppet(image, directPlace.inside()), hiddenPlace).address().outside();
    Endpoint direct = stage.lease(puppet(image, entrance), directPlace).address().outside();

    String hostname = Show.get(hidden, "/env?HOSTNAME");
    var found = new ContainerCalls(ContainerProvider.engine(), hostname, "it").inspect();
    List<String> ownAddresses =
        List.of(
            hiddenPlace.inside().host(),
            hostname,
            found.getName().substring(1),
            found.getNetworkSettings().getNetworks().values().iterator().next().getIpAddress());
    for (Endpoint caller : List.of(target.process().endpoint(), direct)) {
      assertThat(Show.get(caller, "/call?" + entrance.url() + "/env?HOSTNAME")).isEqualTo(hostname);
      // Side by side, since each waits for an answer that never comes.
      assertThat(
              ownAddresses.stream()
                  .map(host -> Waiting.inBackground(host, () -> connects(caller, host)))
                  .toList())
          .noneMatch(CompletableFuture::join);
    }
    assertThat(ownAddresses).allMatch(host -> connects(hidden, host));
    assertThat(Show.get(hidden, "/call?" + entrance.url() + "/env?HOSTNAME")).isEqualTo(hostname);
    assertThat(Show.get(hidden, "/call?" + directPlace.inside().url() + "/env?PEER"))
        .isEqualTo(entrance.url());
  }

  @Test
  final void theCallersContainerIsBorrowedAndLeftAsItWas() throws IOException {
    Stage stage = stage();
    DockerEngine engine = ContainerProvider.engine();
    String image = Images.obtain(engine, LocalImages.redis()).getId();
    var create = engine.docker().createContainerCmd(image).withExposedPorts(ExposedPort.tcp(6379));
    ManagedContainer.publishOn(engine.isLocal() ? DockerEngine.LOOPBACK : "", create);
    String id = create.exec().getId();
    ContainerCalls redis = new ContainerCalls(engine, id, "Redis");
    try {
      Dependency.Running running = new Dependency.Running(id, 6379);
      assertThatThrownBy(() -> stage.attach(running, DIRECT))
          .hasMessageContaining("is not running");
      engine.docker().startContainerCmd(id).exec();
      Endpoint published = redis.published(6379);
      Set<String> networks = redis.inspect().getNetworkSettings().getNetworks().keySet();
      Show target = Show.open(stage, Show.target(new Artifact.Jar(Show.jar(folder))));

      Address hidden = stage.attach(running, BEHIND_PROXY);
      assertThat(hidden.outside()).isEqualTo(published);
      assertThat(target.ask("/connect?" + hidden.inside().url())).isEqualTo("connected false");
      var addresses = new HashMap<>(redis.inspect().getNetworkSettings().getNetworks());
      if (LocalImages.onPodman()) {
        // Podman's default network is open to every other, as the docs say.
        addresses.keySet().removeAll(networks);
      }
      assertThat(addresses).isNotEmpty();
      for (var network : addresses.values()) {
        assertThat(target.ask("/connect?http://" + network.getIpAddress() + ":6379"))
            .isEqualTo("connected false");
      }
      Endpoint entrance = route(stage.lease(new ToxiproxySpec(), DIRECT), hidden.inside());
      assertThat(target.ask("/ping?" + entrance.url())).isEqualTo("+PONG");

      // A new target, since the first remembers that the name was unknown.
      Show second = Show.open(stage, Show.target(new Artifact.Jar(Show.jar(folder))));
      Address direct = stage.attach(running, DIRECT);
      try (Stage beside = runtime().stage()) {
        assertThat(beside.attach(running, DIRECT)).isEqualTo(direct);
      }
      assertThat(second.ask("/ping?" + direct.inside().url())).isEqualTo("+PONG");

      stage.close();
      assertThat(redis.published(6379)).isEqualTo(published);
      assertThat(redis.inspect().getNetworkSettings().getNetworks()).containsOnlyKeys(networks);
    } finally {
      redis.remove();
    }
  }

  private static ServerSpec puppet(String image, Endpoint peer) {
    Map<String, String> env =
        Map.of(
            "WORK",
            "/tmp",
            "HOST",
            "0.0.0.0",
            "PORT",
            "" + PORT,
            "READY",
            "" + PORT,
            "PEER",
            peer.url());
    return new ImageSpec(new ImageKind.Image(image, PORT, env, List.of()));
  }

  private static Endpoint route(Lease proxy, Endpoint upstream) throws IOException {
    Endpoint api = proxy.address().outside();
    Endpoint listener = proxy.spareListener();
    new ToxiproxyClient(api.host(), api.port())
        .createProxy("to-" + listener.port(), listener.authority(), upstream.authority());
    return new Endpoint(proxy.address().inside().host(), listener.port());
  }

  private static boolean connects(Endpoint caller, String host) {
    return Show.get(caller, "/connect?" + new Endpoint(host, PORT).url()).equals("connected true");
  }
}
