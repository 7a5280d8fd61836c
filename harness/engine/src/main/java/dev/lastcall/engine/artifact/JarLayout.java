package dev.lastcall.engine.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** Finds the files of a jar as {@code java -jar} does: through each jar's Class-Path. */
final class JarLayout {
  private static final String QUARKUS = "io.quarkus.bootstrap.runner.QuarkusEntryPoint";
  private static final String QUARKUS_INDEX = "quarkus/quarkus-application.dat";
  private static final Pattern LOADABLE =
      Pattern.compile(".*\\.(class|properties|ya?ml|xml|json|conf)");

  private final Path main;
  private final Set<Path> files = new LinkedHashSet<>();
  private final Set<Path> fixed = new HashSet<>();
  private final List<String> missing = new ArrayList<>();
  private Path root;

  private JarLayout(Path main) {
    this.main = main;
    root = requireNonNull(main.getParent());
  }

  static JavaApp read(Path given) throws IOException {
    Attributes manifest;
    try {
      manifest = manifest(given);
    } catch (ZipException e) {
      throw new SetupException(given + " is not a jar. " + otherKeys(given), e);
    }
    String mainClass = manifest.getValue(Attributes.Name.MAIN_CLASS);
    if (mainClass == null) {
      throw new SetupException(
          given + " has no Main-Class, so `java -jar` cannot start it. " + otherKeys(given));
    }
    // Java follows a link to the jar before it reads the Class-Path.
    JarLayout layout = new JarLayout(given.toRealPath());
    layout.add(layout.main, false);
    layout.addClassPath(layout.main, manifest, false);
    List<Path> own = mainClass.strip().equals(QUARKUS) ? layout.addQuarkus() : List.of(layout.main);
    List<Path> files = List.copyOf(layout.files);
    OwnClasses classes = new OwnClasses(manifest, own, files);
    if (!layout.missing.isEmpty() && !classes.holdMainClass()) {
      throw new SetupException(
          "%s cannot start: its main class %s is in none of its files, and its Class-Path names %s, which cannot be found."
              .formatted(given, mainClass, layout.missing.get(0)));
    }
    return new JavaApp(
        layout.root,
        layout.main,
        List.of(),
        files,
        Set.copyOf(layout.fixed),
        own,
        classes,
        List.copyOf(layout.missing));
  }

  static Attributes manifest(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      return Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new).getMainAttributes();
    }
  }

  private static String otherKeys(Path file) {
    String name = String.valueOf(file.getFileName());
    if (name.matches(".*\\.(zip|tar|tgz|tar\\.gz)")) {
      return "Name an archive with a start script under target.distribution.";
    }
    Path quarkus = file.resolveSibling("quarkus-app/quarkus-run.jar");
    if (Files.isRegularFile(quarkus)) {
      return "Name " + quarkus + " instead.";
    }
    return name.endsWith("-plain.jar")
        ? "It holds only the classes. Name %s, which `gradle bootJar` builds."
            .formatted(name.replaceFirst("-plain\\.jar$", ".jar"))
        : "Name an executable jar, or what `gradle installDist` builds under target.distribution.";
  }

  /** Quarkus's launcher loads the application from an index, not from the Class-Path. */
  private List<Path> addQuarkus() throws IOException {
    for (String part : List.of(QUARKUS_INDEX, "app", "lib")) {
      if (!Files.exists(main.resolveSibling(part))) {
        throw new SetupException(
            "%s needs %s beside it. Name the quarkus-run.jar in the whole quarkus-app folder."
                .formatted(main, part));
      }
    }
    List<Path> own = JavaApp.filesIn(main.resolveSibling("app"));
    files.addAll(own);
    files.addAll(JavaApp.filesIn(main.resolveSibling("quarkus")));
    files.addAll(JavaApp.filesIn(main.resolveSibling("lib")));
    return own;
  }

  private void addJar(Path jar, boolean isFixed) throws IOException {
    try {
      if (add(jar, isFixed)) {
        addClassPath(jar, manifest(jar), isFixed);
      }
    } catch (ZipException noJar) {
      // Java passes over it.
    }
  }

  private void addClassPath(Path jar, Attributes manifest, boolean isFixed) throws IOException {
    String classPath = manifest.getValue(Attributes.Name.CLASS_PATH);
    for (String entry : Objects.toString(classPath, "").split("\\s+", -1)) {
      // Java takes no other scheme than file.
      if (!entry.isEmpty() && !entry.matches("(?i)(?!file:)[a-z][a-z0-9+.-]+:.*")) {
        addEntry(jar, entry.replaceFirst("(?i)^file:(//[^/]*)?", ""), isFixed);
      }
    }
  }

  private void addEntry(Path jar, String entry, boolean inFixedJar) throws IOException {
    Path named;
    try {
      // In a URL's path, + is itself.
      named = Path.of(URLDecoder.decode(entry.replace("+", "%2B"), UTF_8)).normalize();
    } catch (IllegalArgumentException malformed) {
      missing.add(entry);
      return;
    }
    Path path = requireNonNull(jar.getParent()).resolve(named).normalize();
    boolean isFixed = inFixedJar || named.isAbsolute();
    boolean isFolder = entry.matches("(.*/)?\\.{0,2}");
    if (!(isFolder ? Files.isDirectory(path) : Files.isRegularFile(path))) {
      // Libraries often name jars that they can do without.
      if (jar.equals(main)) {
        missing.add(entry);
      }
      return;
    }
    if (!isFixed) {
      climb(jar, named);
    }
    if (!isFolder) {
      addJar(path, isFixed);
      return;
    }
    for (Path file : main.startsWith(path) ? loadableIn(path) : JavaApp.filesIn(path)) {
      add(file, isFixed);
    }
  }

  private boolean add(Path file, boolean isFixed) {
    boolean isNew = files.add(file);
    if (isNew && isFixed) {
      fixed.add(file);
    }
    return isNew;
  }

  /** Moves the root up to the highest folder that an entry passes through. */
  private void climb(Path jar, Path named) {
    Path top = requireNonNull(jar.getParent());
    for (Path step : named) {
      top = step.toString().equals("..") ? top.resolve(step).normalize() : top;
    }
    root = root.startsWith(top) ? top : root;
  }

  /** A folder that holds the jar itself may be a whole project, with these very runs in it. */
  private static List<Path> loadableIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(file -> LOADABLE.matcher(file.toString()).matches())
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    }
  }
}
