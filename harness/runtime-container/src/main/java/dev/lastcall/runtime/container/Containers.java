package dev.lastcall.runtime.container;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Waiting;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** What the containers of one runtime share. */
record Containers(DockerEngine engine, Owner owner, Networks networks, Resources removals) {

  ManagedContainer add(String role) {
    return new ManagedContainer(engine, owner, role);
  }

  /** Removes a container in the background: the next scenario need not wait, but closing does. */
  void later(Runnable removal) {
    Future<Boolean> done = Waiting.inBackground("remove", Executors.callable(removal, true));
    removals.add(done, pending -> Waiting.within(DockerEngine.FOREVER, pending));
  }
}
