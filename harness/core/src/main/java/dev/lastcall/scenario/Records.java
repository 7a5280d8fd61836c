package dev.lastcall.scenario;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes records component by component, so that a new component changes no caller. */
public final class Records {
  // Each fresh copy of a component would parse its annotations again.
  private static final ClassValue<List<RecordComponent>> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
          return List.of(type.getRecordComponents());
        }
      };

  private Records() {}

  public static List<RecordComponent> components(Class<?> type) {
    return COMPONENTS.get(type);
  }

  /** A record with every key's default, and with nothing in the components that have none. */
  public static <R> R blank(Class<R> type) {
    return build(type, component -> new DeclaredKey(component).fallback());
  }

  public static <R> R build(Class<R> type, Function<RecordComponent, @Nullable Object> values) {
    List<RecordComponent> components = components(type);
    Class<?>[] types = components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
    Object[] arguments = components.stream().map(values).toArray();
    return call(
        () -> {
          Constructor<R> canonical = type.getDeclaredConstructor(types);
          canonical.setAccessible(true);
          return canonical.newInstance(arguments);
        });
  }

  /** The value of the component of this name. */
  public static @Nullable Object get(Object record, String component) {
    return call(
        () -> {
          Method accessor = record.getClass().getDeclaredMethod(component);
          accessor.setAccessible(true);
          return accessor.invoke(record);
        });
  }

  /** As {@link Editable#with}, for any record. */
  @SuppressWarnings("unchecked")
  public static <R> R with(R record, Editable.Component<R, ?> accessor, @Nullable Object value) {
    // A serializable method reference is the one kind that knows its method's name.
    String name =
        ((SerializedLambda) requireNonNull(get(accessor, "writeReplace"))).getImplMethodName();
    if (components(record.getClass()).stream().noneMatch(it -> it.getName().equals(name))) {
      throw new IllegalArgumentException(name + " is not a component of " + record.getClass());
    }
    return build(
        (Class<R>) record.getClass(),
        it -> it.getName().equals(name) ? value : get(record, it.getName()));
  }

  private static <T> T call(Callable<T> reflection) {
    try {
      return reflection.call();
    } catch (Exception e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      throw cause instanceof RuntimeException own ? own : new IllegalStateException(cause);
    }
  }
}
