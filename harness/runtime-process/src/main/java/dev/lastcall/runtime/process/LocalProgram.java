package dev.lastcall.runtime.process;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.ServerSpec;
import java.util.ServiceLoader;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs a kind of server with no container. Found as a service, by the name of its spec. */
public interface LocalProgram {

  String name();

  /** Where the program comes from on this machine, as a line for {@code doctor}. */
  String diagnose();

  /** Returns once the server is ready. It stops when the owner closes. */
  Started start(Resources owner);

  /** The same for a server that is to be reached on a reserved port. */
  default Started startAt(int port, ServerSpec spec, Resources owner) {
    throw Support.refusal("a " + name() + " server at a reserved address");
  }

  /** A server on loopback. */
  record Started(int port, String password, BooleanSupplier alive) {}

  static Stream<LocalProgram> all() {
    return ServiceLoader.load(LocalProgram.class, LocalProgram.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get);
  }
}
