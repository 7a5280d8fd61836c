package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A class of work. A library's wrapper is looked through. A class of the application's that holds
 * other work may be a decorator or the work itself, so it counts together with what it holds.
 */
final class WorkClass {
  private static final int MAX_DEPTH = 12;
  private static final AtomicInteger COUNT = new AtomicInteger();

  final int number = COUNT.getAndIncrement();

  /** The method that a framework calls, or else the outermost class that is no wrapper. */
  final String name;

  /** That class's standing. */
  final Packages.Standing standing;

  final Origins.Origin origin = new Origins.Origin();

  private final Map<Object, WorkClass> holding = new ConcurrentHashMap<>();

  private volatile boolean heldEarlyMessage;
  private volatile boolean heldLastMessage;

  WorkClass(String name, Packages.Standing standing) {
    this.name = name;
    this.standing = standing;
  }

  static WorkClass of(Object work) {
    WorkClass code = null;
    WorkClass wrapper = null;
    Object next = work;
    for (int depth = 0; next != null && depth < MAX_DEPTH; depth++) {
      if (next instanceof Method method) {
        return requireNonNull(code == null ? wrapper : code).holding(method);
      }
      Object payload = Payloads.of(next);
      WorkLayer layer = WorkLayer.of(payload);
      next = layer.isOperator ? Pipelines.applicationStep(payload) : layer.inside(payload);
      if (layer.code.standing.holdsWork() || (layer.isOperator && next != null)) {
        wrapper = layer.code;
      } else if (code == null) {
        code = layer.code;
      } else if (code.standing == Packages.Standing.APPLICATION) {
        code = code.holding(layer.code);
      }
    }
    return requireNonNull(code == null ? wrapper : code);
  }

  /**
   * Whether work of this class is done for the message that it holds. A commit holds the last of a
   * batch, and is told by never having held one of the others.
   */
  boolean isFor(Messages.Message held) {
    if (held.task() == Format.NO_TASK) {
      return false;
    }
    if (!held.ending()) {
      heldEarlyMessage = true;
    } else if (!held.alone()) {
      heldLastMessage = true;
    }
    return heldEarlyMessage || !heldLastMessage;
  }

  /** The layer of the work that is of this class, if there is one. */
  static @Nullable Object find(Object work, String className) {
    Object next = work;
    for (int depth = 0; next != null && depth < MAX_DEPTH; depth++) {
      Object payload = Payloads.of(next);
      if (payload.getClass().getName().equals(className)) {
        return payload;
      }
      next = WorkLayer.of(payload).inside(payload);
    }
    return null;
  }

  private WorkClass holding(Object inner) {
    WorkClass known = holding.get(inner);
    if (known != null) {
      return known;
    }
    String called =
        inner instanceof Method method
            ? method.getDeclaringClass().getName() + "." + method.getName()
            : name;
    holding.putIfAbsent(inner, new WorkClass(called, standing));
    return requireNonNull(holding.get(inner));
  }
}
