package dev.lastcall.engine.fault;

import java.util.List;

/** Injects through Toxiproxy. */
record NetworkFaults(Toxics toxics, List<Witness> witnesses) implements Injector {

  @Override
  public void prepare() {
    toxics.install();
    witnesses.forEach(Witness::prepare);
  }

  @Override
  public Runnable ready(Change change) {
    Toxics.State state = Toxics.State.of(change);
    return () -> toxics.become(state);
  }

  @Override
  public void watch() {
    witnesses.forEach(Witness::watch);
  }

  @Override
  public void finish(Runnable lift) {
    try {
      lift.run();
      witnesses.forEach(Witness::conclude);
    } finally {
      witnesses.forEach(Witness::close);
    }
  }
}
