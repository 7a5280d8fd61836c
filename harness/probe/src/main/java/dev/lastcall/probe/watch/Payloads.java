package dev.lastcall.probe.watch;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks through the JDK's futures, adapters and threads to the work that they hold. */
final class Payloads {
  private static final int MAX_DEPTH = 8;
  private static final Set<String> PACKAGES =
      Set.of("java.lang", "java.util.concurrent", "jdk.internal.vm");
  private static final Set<String> NAMES =
      Set.of("callable", "runnable", "task", "fn", "target", "holder", "cont", "val$task");

  private static final ClassValue<Field[]> FIELDS =
      new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> wrapper) {
          List<Field> found = new ArrayList<>();
          for (Class<?> type = wrapper;
              type != null && PACKAGES.contains(type.getPackageName());
              type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
              if (NAMES.contains(field.getName())
                  && !Modifier.isStatic(field.getModifiers())
                  && field.trySetAccessible()) {
                found.add(field);
              }
            }
          }
          return found.toArray(new Field[0]);
        }
      };

  static Object of(Object work) {
    Object payload = work;
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      Object inner = inside(payload);
      if (inner == null) {
        break;
      }
      payload = inner;
    }
    return payload;
  }

  static boolean wraps(Object work, Object wanted) {
    Object layer = work;
    for (int depth = 0; layer != null && layer != wanted && depth < MAX_DEPTH; depth++) {
      layer = inside(layer);
    }
    return layer == wanted;
  }

  /** A class's name, without the part of a lambda's that changes from run to run. */
  static String name(Class<?> type) {
    String name = type.getName();
    int lambda = name.indexOf("$$Lambda");
    return lambda < 0 ? name : name.substring(0, lambda + "$$Lambda".length());
  }

  /** A name without its package or outer class, though a nameless class keeps the latter. */
  static String simple(String name) {
    String local = name.substring(name.lastIndexOf('.') + 1);
    String inner = local.substring(local.lastIndexOf('$') + 1);
    boolean nameless =
        local.contains("$$") || inner.isEmpty() || Character.isDigit(inner.charAt(0));
    return nameless ? local : inner;
  }

  private static @Nullable Object inside(Object wrapper) {
    if (wrapper.getClass().getClassLoader() != null) {
      return null;
    }
    for (Field field : FIELDS.get(wrapper.getClass())) {
      Object inner = PrivateField.read(field, wrapper);
      if (inner != null) {
        return inner;
      }
    }
    return null;
  }
}
