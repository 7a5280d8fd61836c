package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.BuildImageCmd;
import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.model.BuildResponseItem;
import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.testcontainers.utility.DockerImageName;

/**
 * Builds Dockerfiles. The images stay, as the layer cache, until the runtime closes.
 * Testcontainers' own builder tells neither a failed build's output nor the layers to remove.
 */
record ImageBuilder(DockerEngine engine, Owner owner, Resources built) {
  private static final Duration PATIENCE = Duration.ofMinutes(30);
  private static final Duration LAST_STEPS = Duration.ofSeconds(3);
  private static final String RUNNING = " ---> Running in ";

  // Each as Docker writes it, or as Podman does.
  private static final Pattern STEP =
      Pattern.compile("(?s)(?:Step \\d+/\\d+ |(?:\\[\\d+/\\d+] )?STEP \\d+/\\d+): (\\w+).*");
  private static final Pattern CACHED = Pattern.compile("(?: -)?--> Using cache");
  private static final Pattern LAYER = Pattern.compile("(?: -)?--> ([0-9a-f]{12})\\s*");

  /** With the Dockerfile's folder as the context. */
  InspectImageResponse build(Path dockerfile, String javaImage) {
    Path folder = requireNonNull(dockerfile.toAbsolutePath().getParent());
    return build(new ComposeService.Built(folder, dockerfile, Map.of(), null), javaImage);
  }

  /** One at a time, so that two stages with one Dockerfile test one image. */
  synchronized InspectImageResponse build(ComposeService.Built source, String javaImage) {
    Path dockerfile = source.dockerfile();
    DockerfileInputs inputs;
    try {
      inputs =
          DockerfileInputs.parse(
              new String(Files.readAllBytes(dockerfile), UTF_8),
              javaImage,
              source.args(),
              source.stage());
    } catch (IOException e) {
      throw new SetupException("Cannot read " + dockerfile + ": " + e, e);
    }
    // The builder itself knows no credential helper, no mirror and no switch against pulling.
    inputs.bases().forEach(base -> provide(base, dockerfile));
    Runtimes.tell("Building " + dockerfile);
    Progress progress = new Progress();
    ReplyStream<BuildResponseItem> replies = new ReplyStream<>(progress);
    try (TarWriter context = new TarWriter()) {
      BuildContext files = new BuildContext(source.context(), dockerfile);
      files.writeTo(context);
      BuildImageCmd build =
          engine
              .docker()
              .buildImageCmd(context.finish())
              .withDockerfilePath(files.dockerfileName())
              .withLabels(owner.labels())
              .withForcerm(true);
      inputs.args().forEach(build::withBuildArg);
      Optional.ofNullable(source.stage()).ifPresent(build::withTarget);
      engine.call("build " + dockerfile, PATIENCE, () -> build.exec(replies).done().get());
    } catch (IOException e) {
      throw new SetupException("Cannot read the folder of " + dockerfile + ": " + e, e);
    } catch (SetupException e) {
      cancel(replies, progress);
      throw new SetupException((e.getMessage() + "\n" + progress.output).strip(), e);
    }
    String noImage = "Building " + dockerfile + " gave no image:\n" + progress.output;
    return Optional.ofNullable(progress.image)
        .flatMap(id -> Images.local(engine, id))
        .orElseThrow(() -> new SetupException(noImage));
  }

  /** Returns once no build is under way, so that every layer is known. */
  synchronized void awaitBuild() {}

  /** Only a RUN step stops at once. Any other would go on, and make a layer that nobody removes. */
  private void cancel(ReplyStream<?> replies, Progress progress) {
    boolean interrupted = Thread.interrupted();
    try {
      try {
        Waiting.until(LAST_STEPS, () -> replies.done().isDone() || progress.running != null);
      } finally {
        replies.onComplete();
      }
      String container = progress.running;
      if (container != null) {
        // Until the engine has removed the step's container, that holds on to the layers.
        Waiting.until(
            LAST_STEPS,
            () ->
                engine
                    .find(
                        "inspect a build's step",
                        engine.docker().inspectContainerCmd(container)::exec)
                    .isEmpty());
      }
    } catch (SetupException engineIsGone) { // The build's own error tells of that.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void provide(String base, Path dockerfile) {
    try {
      String id = Images.obtain(engine, base).getId();
      if (Images.local(engine, base).isEmpty() && !base.contains("@")) {
        DockerImageName name = DockerImageName.parse(base);
        var tag = engine.docker().tagImageCmd(id, name.getUnversionedPart(), name.getVersionPart());
        engine.run("give a mirror's image the name " + base, tag::exec);
      }
    } catch (SetupException e) {
      // The builder may yet do without it, or read its name better, and else says what is wrong.
      if (!Images.mayPull()) {
        throw new SetupException(dockerfile + " needs " + base + ". " + e.getMessage(), e);
      }
    }
  }

  /** Leaves an image that a container or another image still uses. */
  static void remove(DockerEngine engine, String image) {
    engine.runIfThere("remove a built image", engine.docker().removeImageCmd(image));
  }

  /** Notes each new layer, since those of earlier stages and failed builds carry no label. */
  private final class Progress implements Consumer<BuildResponseItem> {
    private final LogTail output = new LogTail();
    private volatile @Nullable String image;
    private boolean reused = true;
    private boolean runStep;

    /** The container of the RUN step that is under way. */
    private volatile @Nullable String running;

    @Override
    public void accept(BuildResponseItem item) {
      if (item.getErrorDetail() != null) {
        throw new SetupException(String.valueOf(item.getErrorDetail().getMessage()));
      }
      String text = Objects.toString(item.getStream(), "").replaceAll("\\e\\[[\\d;]*m", "");
      byte[] bytes = text.getBytes(UTF_8);
      output.write(bytes, 0, bytes.length);
      Matcher layer = LAYER.matcher(text);
      Matcher step = STEP.matcher(text);
      if (step.matches()) {
        reused = step.group(1).equalsIgnoreCase("FROM");
        runStep = step.group(1).equalsIgnoreCase("RUN");
        running = null;
      } else if (runStep && text.startsWith(RUNNING)) {
        running = text.substring(RUNNING.length()).strip();
      } else if (CACHED.matcher(text).lookingAt()) {
        reused = true;
      } else if (layer.matches() && !reused) {
        built.add(layer.group(1), id -> remove(engine, id));
      } else if (item.isBuildSuccessIndicated()) {
        image = built.add(item.getImageId(), id -> remove(engine, id));
      }
    }
  }
}
