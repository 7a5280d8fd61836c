package dev.lastcall.examples;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;

/**
 * Resolves every method that Lastcall's jars call in another library, as the JVM would. One
 * scenario takes too few paths to show that a parent POM's versions have them all.
 */
final class Linkage {
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;

  private record Call(String owner, String name, String descriptor) {}

  private Linkage() {}

  static List<String> missingCalls(List<Path> classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    Set<Call> calls = new HashSet<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
      if (entry.getFileName().toString().startsWith("lastcall-")) {
        collect(entry, calls);
      } else if (entry.getFileName().toString().matches("testcontainers-[a-z].*")) {
        // Spring Boot 3.5 forces an older core under these modules. Two parts need other libraries.
        Set<Call> ofModule = new HashSet<>();
        collect(entry, ofModule);
        ofModule.stream()
            .filter(
                call ->
                    call.owner().matches("org/testcontainers/(?!.*((?i:r2dbc)|ContainerProxy)).*"))
            .forEach(calls::add);
      }
    }
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      return calls.stream()
          .filter(call -> !call.owner().matches("(\\[|java/|dev/lastcall/).*"))
          .filter(call -> !resolves(call, loader))
          .map(Call::toString)
          .toList();
    }
  }

  private static void collect(Path jar, Set<Call> calls) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".class") && !entry.getName().contains("/shaded/")) {
          collect(new ClassReader(zip.getInputStream(entry)), calls);
        }
      }
    }
  }

  private static void collect(ClassReader reader, Set<Call> calls) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      int tag = at == 0 ? 0 : reader.readByte(at - 1);
      if (tag == METHOD || tag == INTERFACE_METHOD) {
        int member = reader.getItem(reader.readUnsignedShort(at + 2));
        calls.add(
            new Call(
                reader.readClass(at, buffer),
                reader.readUTF8(member, buffer),
                reader.readUTF8(member + 2, buffer)));
      }
    }
  }

  private static boolean resolves(Call call, ClassLoader loader) {
    try {
      Class<?> owner = Class.forName(call.owner().replace('/', '.'), false, loader);
      MethodType type = MethodType.fromMethodDescriptorString(call.descriptor(), loader);
      if (call.name().equals("<init>")) {
        MethodHandles.publicLookup().findConstructor(owner, type);
      } else {
        MethodHandles.publicLookup().findVirtual(owner, call.name(), type);
      }
      return true;
    } catch (IllegalAccessException staticOrProtected) {
      return true;
    } catch (ClassNotFoundException | NoSuchMethodException | TypeNotPresentException e) {
      return false;
    }
  }
}
