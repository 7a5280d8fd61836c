package dev.lastcall.runtime.container;

import com.github.dockerjava.api.model.Volume;
import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.engine.runtime.TargetProcess;
import org.jspecify.annotations.Nullable;

/** The target's container: what it is launched with, and the volume that holds its files. */
final class TargetDefinition extends FollowedContainer {
  TargetDefinition(
      ManagedContainer container,
      String image,
      TargetProcess.Launch launch,
      @Nullable JavaApp app) {
    super(container, image, launch.log());
    withEnv(launch.env());
    withCommand(launch.args().toArray(String[]::new));
    beforeStart(calls -> TargetFiles.put(calls, launch.files(), app));
    withCreateContainerCmdModifier(
        create -> {
          if (app != null) {
            create
                .withEntrypoint(app.command("java", TargetFiles.place(app, app.main())))
                .withWorkingDir(TargetFiles.WORK);
          } else if (!launch.command().isEmpty()) {
            create.withEntrypoint(launch.command());
          }
          create.withVolumes(new Volume(TargetFiles.ROOT));
        });
  }
}
