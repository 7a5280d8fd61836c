package dev.lastcall.scenario;

import java.nio.file.Path;
import java.util.List;

/** What is started as the target. */
public sealed interface Artifact
    permits Artifact.Jar,
        Artifact.Distribution,
        Artifact.Image,
        Artifact.Dockerfile,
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
