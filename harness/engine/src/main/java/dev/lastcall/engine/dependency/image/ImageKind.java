package dev.lastcall.engine.dependency.image;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.KeyType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** The kind {@code image}. It has its address before it starts, so that it can be told of it. */
public final class ImageKind implements DependencyKind<ImageKind.Image> {
  /** Any other image, started for the scenario. */
  @FileKey(
      value = "Any other image.",
      refusal = "needs a name and a port, as in {name: redis:7, port: 6379}.")
  public record Image(
      @FileKey("The image, such as redis:7.") String name,
      @FileKey(value = "The port that it listens on.", as = KeyType.PORT) int port,
      @FileKey(value = "Environment variables.", as = KeyType.LITERAL, or = "")
          Map<String, String> env,
      @FileKey(value = "Arguments.", as = KeyType.WORD, or = "") List<String> args)
      implements Dependency {
    @Override
    public String image() {
      return name;
    }

    @Override
    public String imageKey() {
      return "name";
    }
  }

  @Override
  public Class<Image> type() {
    return Image.class;
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Image dependency) {
    return start -> {
      LongSupplier meter = start.meter();
      Stage.Reservation place = start.stage().reserve(dependency.port(), start.reach());
      start.announce(place.inside());
      Map<String, String> env = new LinkedHashMap<>();
      dependency.env().forEach((name, text) -> env.put(name, start.fill(text)));
      List<String> args = dependency.args().stream().map(start::fill).toList();
      var filled = new Image(start.fill(dependency.name()), dependency.port(), env, args);
      return new RunningContainer(
          start, start.stage().lease(new ImageSpec(filled), place).address(), meter);
    };
  }
}
