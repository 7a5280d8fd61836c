package dev.lastcall.runtime.container;

import dev.lastcall.engine.dependency.DependenciesContract;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.ServiceRuntime;

@NeedsContainers
class ContainerDependenciesIT extends DependenciesContract {
  @Override
  protected ServiceRuntime open() {
    return new ContainerProvider().open();
  }
}
