package dev.lastcall.runtime.container;

import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.engine.runtime.TargetProcess;
import org.jspecify.annotations.Nullable;

/** The target's container: what it is launched with, and the volume that holds its files. */
final class TargetDefinition extends FollowedContainer {
  TargetDefinition(
      ManagedContainer container,
      String image,
      TargetProcess.Launch launch,
      @Nullable JavaApp app,
      TargetVolume volume) {
    super(container, image, launch.log());
    withEnv(launch.env());
    withCommand(launch.args().toArray(String[]::new));
    beforeStart(calls -> TargetFiles.put(calls, volume, launch.files(), app));
    withCreateContainerCmdModifier(
        create -> {
          if (app != null) {
            create
                .withEntrypoint(app.command("java", TargetFiles.place(volume, app, app.main())))
                .withWorkingDir(TargetFiles.WORK);
          } else if (!launch.command().isEmpty()) {
            create.withEntrypoint(launch.command());
          }
          volume.applyTo(create);
        });
  }
}
