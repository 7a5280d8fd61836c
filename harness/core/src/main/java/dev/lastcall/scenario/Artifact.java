package dev.lastcall.scenario;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is started as the target. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's @hidden.
public sealed interface Artifact
    permits Artifact.Jar,
        Artifact.Distribution,
        Artifact.Image,
        Artifact.Dockerfile,
        Artifact.Compose,
        Artifact.Command {
  /** Runs on both runtimes, with whatever its Class-Path names. */
  record Jar(@FileKey(name = "jar", value = "An executable jar.", as = KeyType.FILE) Path file)
      implements Artifact {}

  /** Runs on both runtimes, by its start script. */
  record Distribution(
      @FileKey(name = "distribution", value = "A Gradle distribution: its folder, zip or tar.")
          Path path)
      implements Artifact {}

  /** Runs only in a container. */
  record Image(@FileKey(name = "image", value = "A container image.") String name)
      implements Artifact {}

  /** An image that is built for the run. */
  record Dockerfile(
      @FileKey(
              name = "dockerfile",
              value = "A Dockerfile, built with its folder as the context.",
              as = KeyType.DOCKERFILE)
          Path file)
      implements Artifact {}

  /**
   * One service of a Compose file. It runs only in a container.
   *
   * @param project what the files say, or null until they have been read
   * @hidden
   */
  @FileKey(
      value = "A service of a Compose file, whose other services become dependencies.",
      refusal = "needs a file and a service, as in {file: compose.yaml, service: orders}.")
  record Compose(
      @FileKey(
              value = "The Compose file, or several that override each other in turn.",
              as = KeyType.FILE)
          List<Path> file,
      @FileKey("The service that is the target.") String service,
      @FileKey(value = "The profiles to turn on.", or = "") List<String> profiles,
      @FileKey(value = "Files of variables, in place of .env.", as = KeyType.FILE, or = "")
          List<Path> envFile,
      @FileKey(value = "The services that are not started.", or = "") List<String> without,
      @Nullable ComposeProject project)
      implements Artifact, Editable<Compose> {}

  /** Runs only as a process. */
  record Command(
      @FileKey(
              name = "command",
              value = "A local program and its arguments, started with no shell.",
              as = KeyType.WORD)
          List<String> words,
      @FileKey(
              value = "Where a command starts, from this file's folder.",
              as = KeyType.FOLDER,
              or = ".")
          Path folder)
      implements Artifact {}
}
