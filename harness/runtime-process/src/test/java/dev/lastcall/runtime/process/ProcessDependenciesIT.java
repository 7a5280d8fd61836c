package dev.lastcall.runtime.process;

import dev.lastcall.engine.dependency.DependenciesContract;
import dev.lastcall.engine.runtime.ServiceRuntime;

class ProcessDependenciesIT extends DependenciesContract {
  @Override
  protected ServiceRuntime open() {
    return new ProcessProvider().open();
  }
}
