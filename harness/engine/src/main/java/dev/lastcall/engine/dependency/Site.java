package dev.lastcall.engine.dependency;

import dev.lastcall.engine.runtime.Stage;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

public final class Site {
  public final String name;
  public final Stage stage;
  final boolean slowed;
  Stage.@Nullable Meter meter;
  public final UnaryOperator<String> values;

  Site(String name, Stage stage, boolean slowed, UnaryOperator<String> values) {
    this.name = name;
    this.stage = stage;
    this.slowed = slowed;
    this.values = values;
  }

  public LongSupplier meter() {
    if (!slowed) return () -> 0;
    meter = stage.meter();
    return meter.bytesSent();
  }
}
