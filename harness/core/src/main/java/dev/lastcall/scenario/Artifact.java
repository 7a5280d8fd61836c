package dev.lastcall.scenario;

import java.nio.file.Path;
import java.util.List;

/** What is started as the target. */
public sealed interface Artifact {

  /** An executable jar. Runs on both runtimes. */
  record Jar(Path file) implements Artifact {}

  /** A container image. */
  record Image(String name) implements Artifact {}

  /** An image built from this file, with its folder as the build context. */
  record Dockerfile(Path file) implements Artifact {}

  /** A local program, started in {@code folder} with no shell. */
  record Command(List<String> words, Path folder) implements Artifact {}
}
