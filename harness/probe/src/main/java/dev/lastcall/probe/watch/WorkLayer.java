package dev.lastcall.probe.watch;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One class in a nest of wrappers, and the fields in which it may hold the next. */
final class WorkLayer {
  private static final Set<String> WORK =
      Set.of(
          "java.lang.Runnable",
          "java.util.concurrent.Callable",
          "java.util.concurrent.RunnableScheduledFuture");
  private static final Set<String> LIBRARIES_WORK =
      Set.of(
          "io.vertx.core.Handler",
          "kotlin.coroutines.Continuation",
          "kotlinx.coroutines.CancellableContinuation",
          "kotlin.jvm.functions.Function2");

  private static final ClassValue<WorkLayer> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected WorkLayer computeValue(Class<?> type) {
          return new WorkLayer(type);
        }
      };

  /** The code of work that is of this class and holds no other. */
  final WorkClass code;

  final boolean isOperator;

  /** Whether its submitter says nothing about it: any thread may resume a coroutine or a flow. */
  final boolean isResumed;

  private final Field[] holders;

  private WorkLayer(Class<?> type) {
    String name = type.getName();
    code = new WorkClass(Payloads.name(type), Packages.standing(name));
    isOperator =
        code.standing == Packages.Standing.CARRIER
            && Pipelines.isReactors(type)
            && !type.isHidden();
    isResumed =
        name.startsWith("kotlinx.coroutines.") || name.startsWith("reactor.core.scheduler.");
    List<Field> found = new ArrayList<>();
    for (Field field : instanceFields(type)) {
      if (field.getType() == Method.class && PrivateField.open(field)) {
        found.add(0, field);
      } else if (holdsWork(field, code.standing.holdsWork()) && PrivateField.open(field)) {
        found.add(field);
      }
    }
    holders = found.toArray(new Field[0]);
  }

  static WorkLayer of(Object payload) {
    return BY_CLASS.get(payload.getClass());
  }

  /** The work, or the method, that this object of the class holds. */
  @Nullable Object inside(Object payload) {
    for (Field holder : holders) {
      Object inner = PrivateField.read(holder, payload);
      if (inner != null && inner != payload) {
        return inner;
      }
    }
    return null;
  }

  /** The fields of a class and then of its superclasses, without the JDK's. */
  static List<Field> instanceFields(Class<?> start) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Class<?> type = start;
          type != null && type.getClassLoader() != null;
          type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers())) {
            fields.add(field);
          }
        }
      }
    } catch (LinkageError absentType) {
      // A field's class is missing, so the class is known by its name alone.
    }
    return fields;
  }

  static boolean declares(Class<?> type, String method) {
    for (Method declared : type.getDeclaredMethods()) {
      if (declared.getName().equals(method)) {
        return true;
      }
    }
    return false;
  }

  private static boolean holdsWork(Field field, boolean wrapper) {
    String type = field.getType().getName();
    return WORK.contains(type)
        || (wrapper
            && (LIBRARIES_WORK.contains(type)
                || type.startsWith("java.util.function.")
                || (field.getType() == Object.class && field.getName().equals("task"))));
  }
}
