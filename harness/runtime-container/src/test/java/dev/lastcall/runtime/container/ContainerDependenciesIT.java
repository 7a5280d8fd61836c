package dev.lastcall.runtime.container;

import dev.lastcall.engine.dependency.DependenciesContract;
import dev.lastcall.engine.dependency.image.ImageCases;
import dev.lastcall.engine.fault.MeterCases;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.ServiceRuntime;
import org.junit.jupiter.api.Nested;

@NeedsContainers
class ContainerDependenciesIT extends DependenciesContract {
  @Override
  protected ServiceRuntime open() {
    return new ContainerProvider().open();
  }

  @Nested
  class Images extends ImageCases {
    Images() {
      super(bench);
    }
  }

  @Nested
  class Meters extends MeterCases {
    Meters() {
      super(bench);
    }
  }
}
