package dev.lastcall.engine.artifact;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * The application's own classes. A library's are left out, since it may carry newer ones that it
 * loads only where it can.
 *
 * @param jars those that were built from the application's code, maybe with libraries merged in
 * @param classPath every file that classes are loaded from
 */
record OwnClasses(Attributes manifest, List<Path> jars, List<Path> classPath) {
  /** A class file's major version, less its Java release. */
  private static final int VERSION_OFFSET = 44;

  private static final int MAGIC = 0xCAFEBABE;

  /** Main classes that belong to a framework, and so do not tell which package is the user's. */
  private static final Pattern LAUNCHER =
      Pattern.compile("(io/(quarkus|vertx|ktor|helidon)|org/springframework)/.*");

  /** The newest release that one of them was compiled for, or 0 if there is none. */
  int release() throws IOException {
    String boot = manifest.getValue("Spring-Boot-Classes");
    if (boot != null) {
      return newest(jars, name -> name.startsWith(boot));
    }
    String main = mainClass();
    if (main.isEmpty() || LAUNCHER.matcher(main).matches()) {
      return newest(jars, name -> true);
    }
    String group = group(main);
    int ofGroup = newest(classPath, name -> group(name).equals(group));
    // A jar without its main class is started by a library, and holds nothing but its own code.
    return hold(jars, main) ? ofGroup : Math.max(ofGroup, newest(jars, name -> true));
  }

  boolean holdMainClass() throws IOException {
    return classPath.stream().anyMatch(file -> file.endsWith(mainClass()))
        || hold(classPath, mainClass());
  }

  private String mainClass() {
    String name = manifest.getValue(Attributes.Name.MAIN_CLASS);
    return name == null ? "" : name.strip().replace('.', '/') + ".class";
  }

  /** The first two parts of a class's package, such as com/acme. */
  private static String group(String name) {
    int first = name.indexOf('/');
    return name.substring(0, Math.max(0, Math.max(first, name.indexOf('/', first + 1))));
  }

  private static boolean hold(List<Path> files, String name) throws IOException {
    for (Path file : files) {
      try (ZipFile jar = new ZipFile(file.toFile())) {
        if (jar.getEntry(name) != null) {
          return true;
        }
      } catch (ZipException notAJar) {
        // A class path holds settings too.
      }
    }
    return false;
  }

  private static int newest(List<Path> files, Predicate<String> isOwn) throws IOException {
    int newest = 0;
    for (Path file : files) {
      try (ZipFile jar = new ZipFile(file.toFile())) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (isAlwaysLoadable(entry.getName()) && isOwn.test(entry.getName())) {
            try (InputStream code = jar.getInputStream(entry)) {
              newest = Math.max(newest, release(code.readNBytes(8)));
            }
          }
        }
      } catch (ZipException notAJar) {
        // A class path holds settings too.
      }
    }
    return newest;
  }

  private static boolean isAlwaysLoadable(String name) {
    return name.endsWith(".class")
        && !name.endsWith("module-info.class")
        && !name.contains("META-INF/versions/");
  }

  private static int release(byte[] header) {
    ByteBuffer bytes = ByteBuffer.wrap(header);
    return header.length == 8 && bytes.getInt(0) == MAGIC ? bytes.getShort(6) - VERSION_OFFSET : 0;
  }
}
