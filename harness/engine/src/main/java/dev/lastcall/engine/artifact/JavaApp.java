package dev.lastcall.engine.artifact;

import dev.lastcall.engine.runtime.Digest;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.SetupException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A jar or a distribution, with every file that it needs to run.
 *
 * @param root the folder from which the files' relative names hold
 * @param main the jar, or the start script
 * @param interpreter the program that runs the script, with its arguments. Empty for a jar
 * @param files all that it needs, the main file first. One that a Class-Path names by an absolute
 *     path may be outside the root
 * @param fixed those of the files that are named by an absolute path
 * @param own the jars that are known to be built from its own code
 * @param missing what its class path names and is not there. Java passes over these
 */
public record JavaApp(
    Path root,
    Path main,
    List<String> interpreter,
    List<Path> files,
    Set<Path> fixed,
    List<Path> own,
    OwnClasses classes,
    List<String> missing) {

  /** Older classes seldom mean an older JVM, and this is the oldest that the probe is tested on. */
  private static final int OLDEST_CHOSEN = 17;

  /**
   * Reads a jar or a distribution.
   *
   * @param owner removes the folder that an archive is unpacked in
   * @throws SetupException if it cannot be started
   */
  public static JavaApp of(Artifact artifact, Resources owner) {
    Path path =
        artifact instanceof Artifact.Jar jar
            ? jar.file()
            : ((Artifact.Distribution) artifact).path();
    try {
      return artifact instanceof Artifact.Jar
          ? JarLayout.read(path)
          : DistributionLayout.read(path, owner);
    } catch (IOException | UncheckedIOException e) {
      throw unreadable(path, e);
    }
  }

  /** Refuses a jar that cannot be started, which is quick to tell. */
  public static void requireStartable(Artifact artifact) {
    if (artifact instanceof Artifact.Jar) {
      try (Resources none = new Resources()) {
        of(artifact, none);
      }
    }
  }

  /** Its jars, but not those inside another. */
  public List<Path> jars() {
    return files.stream()
        .filter(file -> file.equals(main) ? !isScript() : file.toString().endsWith(".jar"))
        .toList();
  }

  public boolean isScript() {
    return !interpreter.isEmpty();
  }

  /** The Java release that its own classes were compiled for, or 0. This reads each of them. */
  public int release() {
    try {
      return classes.release();
    } catch (IOException e) {
      throw unreadable(main, e);
    }
  }

  private static SetupException unreadable(Path path, Exception cause) {
    return new SetupException("Cannot read " + path + ": " + cause, cause);
  }

  /** The release to run it on, where the scenario names none. */
  public int chosenRelease() {
    return Math.max(release(), OLDEST_CHOSEN);
  }

  /** The words that start it, given where Java and the main file are. */
  public List<String> command(String java, String mainFile) {
    return isScript()
        ? Stream.concat(interpreter.stream(), Stream.of(mainFile)).toList()
        : List.of(java, "-jar", mainFile);
  }

  /** A file's path from the root, with slashes, or its absolute path if it is fixed. */
  public String name(Path file) {
    return (fixed.contains(file) ? file : root.relativize(file))
        .toString()
        .replace(File.separatorChar, '/');
  }

  /** The same wherever it is kept, packed or not. A lone jar's is the file's own SHA-256. */
  public String digest() {
    Digest digest = new Digest();
    if (files.size() == 1) {
      return digest.add(main).finish();
    }
    files.stream()
        .sorted(Comparator.comparing(this::name))
        .forEach(file -> digest.add(name(file)).add(new Digest().add(file).finish()));
    return digest.add(name(main)).finish();
  }

  /** The files in a folder and below it, in order. */
  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
