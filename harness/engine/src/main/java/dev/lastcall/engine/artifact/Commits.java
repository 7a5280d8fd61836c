package dev.lastcall.engine.artifact;

import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.history.Commit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** Reads a commit where one is stated. What cannot be read, or is no commit's id, gives none. */
public final class Commits {
  private static final String LABEL = "org.opencontainers.image.revision";

  // The names that the Git and build number plugins of Maven and Gradle use.
  private static final List<String> PROPERTIES =
      List.of("git.commit.id.full", "git.commit.id", "git.commit.id.abbrev");
  private static final List<String> ATTRIBUTES =
      List.of("Git-Commit", "Git-Commit-Id", "Git-Revision", "SCM-Revision", "Build-Revision");

  /** A short number is more likely a build's, or a date. */
  private static final Pattern ID =
      Pattern.compile("(?!\\d{1,19}(?:-|$))(\\p{XDigit}{7,64})(-dirty)?");

  private static final Pattern HEAD = Pattern.compile("(?m)^# branch\\.oid (\\p{XDigit}{40,64})$");
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private Commits() {}

  /** What the application's own jar says. A library's commit is not the service's. */
  public static Optional<Commit> of(JavaApp app) {
    return app.own().stream().flatMap(jar -> inJar(jar).stream()).findFirst();
  }

  /** What an image's labels say. */
  public static Optional<Commit> ofLabels(Map<String, String> labels) {
    return commit(
        labels.get(LABEL), "the image's label " + LABEL + ", which a base image can pass on", null);
  }

  /**
   * The commit that is checked out where a scenario is.
   *
   * @param file null for a scenario in Java, whose checkout is the working directory's
   */
  public static Optional<Commit> ofCheckout(@Nullable Path file) {
    Path here = Path.of("").toAbsolutePath();
    Path folder = file == null ? here : Objects.requireNonNull(here.resolve(file).getParent());
    // A file that merely lies below some repository is no part of its commit.
    String tracked = file == null ? "." : String.valueOf(file.getFileName());
    if (git(folder, "ls-files", "--", tracked).orElse("").isEmpty()) {
      return Optional.empty();
    }
    String status =
        git(folder, "status", "--porcelain=v2", "--branch", "--untracked-files=no").orElse("");
    Matcher head = HEAD.matcher(status);
    boolean dirty = status.lines().anyMatch(line -> !line.startsWith("#"));
    return head.find()
        ? Optional.of(new Commit(head.group(1), "the scenario's checkout", dirty))
        : Optional.empty();
  }

  private static Optional<Commit> inJar(Path file) {
    String name = String.valueOf(file.getFileName());
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      Attributes manifest =
          Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new).getMainAttributes();
      String classes = Objects.toString(manifest.getValue("Spring-Boot-Classes"), "");
      Properties git = new Properties();
      ZipEntry entry = jar.getEntry(classes + "git.properties");
      if (entry != null) {
        try (InputStream in = jar.getInputStream(entry)) {
          git.load(in);
        }
      }
      String said = git.getProperty("git.dirty", "");
      Boolean dirty = said.matches("true|false") ? Boolean.valueOf(said) : null;
      // The manifest is always the jar's own, but shading may bring a library's git.properties.
      return Stream.concat(
              ATTRIBUTES.stream()
                  .map(
                      it ->
                          commit(manifest.getValue(it), it + " in the manifest of " + name, null)),
              PROPERTIES.stream()
                  .map(it -> commit(git.getProperty(it), "git.properties in " + name, dirty)))
          .flatMap(Optional::stream)
          .reduce(
              (first, next) ->
                  first.dirty() == null && first.id().equals(next.id()) ? next : first);
    } catch (IOException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }

  private static Optional<Commit> commit(
      @Nullable String stated, String source, @Nullable Boolean dirty) {
    Matcher id = ID.matcher(Objects.toString(stated, "").strip());
    return id.matches()
        ? Optional.of(new Commit(id.group(1), source, id.group(2) == null ? dirty : Boolean.TRUE))
        : Optional.empty();
  }

  /** Its output, or empty if there is no Git, no repository or no answer in time. */
  private static Optional<String> git(Path folder, String... args) {
    List<String> command =
        new ArrayList<>(
            List.of("git", "--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor="));
    command.addAll(List.of(args));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    // A hook's variables would point Git at the hook's own repository.
    builder.environment().keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
    Process git;
    try {
      git = builder.start();
    } catch (IOException noGit) {
      return Optional.empty();
    }
    try {
      return Waiting.within(PATIENCE, Waiting.inBackground("git", () -> output(git)))
          .flatMap(output -> output);
    } finally {
      git.destroy();
    }
  }

  private static Optional<String> output(Process git) throws InterruptedException {
    try (InputStream in = git.getInputStream()) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return git.waitFor() == 0 ? Optional.of(text) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
