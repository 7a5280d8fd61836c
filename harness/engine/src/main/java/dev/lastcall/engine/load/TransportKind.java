package dev.lastcall.engine.load;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.util.ServiceLoader;

/** Makes a way of sending tasks known to the engine, through {@link ServiceLoader}. */
public interface TransportKind {

  boolean carries(Submit submit);

  /** Refuses a workload that has a task which could not be sent. Starts nothing. */
  void require(Workload workload);

  /** Prepares to send a workload. For a broker, the result is an {@code Inbox}. */
  Transport open(Workload workload, Wiring wiring);

  /** Sends so many tasks to a server of its own, through a client of its own, to warm the JIT. */
  void warmUp(int tasks) throws IOException, InterruptedException;

  static TransportKind of(Submit submit) {
    return ServiceLoader.load(TransportKind.class, TransportKind.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .filter(kind -> kind.carries(submit))
        .findFirst()
        .orElseThrow(() -> new SetupException("No transport on the class path can send `submit`."));
  }
}
