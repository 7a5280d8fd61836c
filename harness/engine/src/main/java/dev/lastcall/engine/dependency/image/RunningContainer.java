package dev.lastcall.engine.dependency.image;

import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.MeterWitness;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Reach;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/** A container of which Lastcall knows only a port. */
record RunningContainer(DependencyStart start, Address address, LongSupplier meter)
    implements RunningDependency {
  @Override
  public Witness witness(List<Injection> slowing) {
    return new MeterWitness(meter, slowing);
  }

  @Override
  public void requireAlive() {
    try (var socket = new Socket(Proxy.NO_PROXY)) {
      Endpoint at = address.outside();
      socket.connect(new InetSocketAddress(at.host(), at.port()), 10_000);
    } catch (IOException e) {
      throw new ServerLost(RunningDependency.title(start.name()), e);
    }
  }

  @Override
  public Optional<String> advice() {
    String advice =
        "%s has a network fault, so it can be reached only at ${%s.host}:${%2$s.port}. If it tells"
            + " its clients where to connect, it must give that address. An image can take it in"
            + " env or args.";
    return start.reach() == Reach.DIRECT
        ? Optional.empty()
        : Optional.of(advice.formatted(RunningDependency.title(start.name()), start.name()));
  }
}
