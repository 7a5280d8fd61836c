package dev.lastcall.runtime.container;

import com.github.dockerjava.api.command.InspectImageResponse;
import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.engine.runtime.JavaImages;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.engine.runtime.WarmServers;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the target and its dependencies as containers. */
final class ContainerRuntime implements ServiceRuntime {
  // They close from the last to the first.
  private final Resources all = new Resources();
  private final Resources networks = all.part();
  private final Resources images = all.part();
  private final Resources removals = all.part();
  private final Resources servers = all.part();
  private final Resources stages = all.part();
  private final Resources sweeper = new Resources();

  private final Owner owner = Owner.self();
  private final WarmServers<ContainerServer> warm = new WarmServers<>(servers);
  private final DockerEngine engine;
  private final ImageBuilder builder;
  private @Nullable Containers containers;

  ContainerRuntime(DockerEngine engine) {
    this.engine = engine;
    builder = all.add(new ImageBuilder(engine, owner, images), ImageBuilder::awaitBuild);
  }

  @Override
  public String name() {
    return ContainerProvider.NAME;
  }

  @Override
  public void requireSupport(Scenario scenario) {
    requireStartable(scenario.target(), "target.command");
    ScenarioRules.requireOfNewArtifact(scenario, next -> requireStartable(next, "a command"));
  }

  private static void requireStartable(Target target, String key) {
    if (target.artifact() instanceof Artifact.Command) {
      throw noCommands(key);
    }
    JavaApp.requireStartable(target.artifact());
  }

  @Override
  public Stage stage() {
    return new ContainerStage(this, stages.part());
  }

  @Override
  public void close() {
    all.close();
    // After a failed clean-up it stays, and tries again when the JVM ends.
    sweeper.close();
  }

  /** Made on first use, so that a scenario that is refused starts nothing. */
  synchronized Containers containers() {
    if (containers == null) {
      Ryuk.start(engine);
      // Neither may fail the run: the next run sweeps up whatever they miss.
      Duration limit = Duration.ofMinutes(5);
      Waiting.succeeds("sweep", limit, () -> Leftovers.startSweeper(engine, owner, sweeper));
      Waiting.succeeds("sweep", limit, () -> Leftovers.sweep(engine, owner::outlived));
      containers = new Containers(engine, owner, new Networks(engine, owner, networks), removals);
    }
    return containers;
  }

  Lease warm(Object key, Function<Resources, ContainerServer> start, Resources stage) {
    return warm.lease(key, ContainerServer::reclaim, start, stage);
  }

  InspectImageResponse image(Target target, @Nullable JavaApp app) {
    if (target.artifact() instanceof Artifact.Image image) {
      return Images.obtain(engine, image.name());
    } else if (target.artifact() instanceof Artifact.Dockerfile dockerfile) {
      return builder.build(dockerfile.file(), JavaImages.usual());
    } else if (app != null) {
      Integer named = target.java();
      return Images.obtain(
          engine,
          named != null
              ? JavaImages.of(named)
              : Images.javaFor(app.chosenRelease(), name -> Images.canBeHad(engine, name)));
    }
    throw noCommands("target.command");
  }

  InspectImageResponse image(ComposeService service) {
    return service.source() instanceof ComposeService.Built built
        ? builder.build(built, JavaImages.usual())
        : Images.obtain(engine, ((ComposeService.Named) service.source()).image());
  }

  private static SetupException noCommands(String key) {
    return new SetupException(
        "The container runtime cannot honour "
            + key
            + ", which starts a local program. Choose"
            + " the process runtime (--runtime process, or LASTCALL_RUNTIME=process), or give the"
            + " target as a jar, an image or a dockerfile.");
  }
}
