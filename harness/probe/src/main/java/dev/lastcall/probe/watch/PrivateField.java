package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One private field of the target's or the JDK's objects, found once for each class. */
public final class PrivateField extends ClassValue<Field> {
  private static volatile @Nullable Instrumentation instrumentation;

  private final String name;

  PrivateField(String name) {
    this.name = name;
  }

  /** Lets the probe read the fields of libraries that are on the module path. */
  public static void openWith(Instrumentation opener) {
    instrumentation = opener;
  }

  static boolean open(Field field) {
    Class<?> owner = field.getDeclaringClass();
    Instrumentation opener = instrumentation;
    if (!field.trySetAccessible() && opener != null && owner.getClassLoader() != null) {
      var opens = Map.of(owner.getPackageName(), Set.of(PrivateField.class.getModule()));
      opener.redefineModule(owner.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    }
    return field.trySetAccessible();
  }

  int intOf(Object owner) {
    return (Integer) requireNonNull(of(owner));
  }

  @Nullable Object of(Object owner) {
    return read(get(owner.getClass()), owner);
  }

  static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The topmost class wins, since a subclass of the application's may reuse the name. */
  @Override
  protected Field computeValue(Class<?> start) {
    Field found = null;
    for (Class<?> type = start; type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        found = field.getName().equals(name) ? field : found;
      }
    }
    if (found == null || !open(found)) {
      throw new IllegalStateException(start.getName() + " has no field " + name);
    }
    return found;
  }
}
