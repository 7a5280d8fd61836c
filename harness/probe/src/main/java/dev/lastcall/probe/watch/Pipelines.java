package dev.lastcall.probe.watch;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Finds the application's code in a Reactor pipeline. The operators that change threads are the
 * same classes for everyone, and a server subscribes to the application's, so only this tells.
 */
final class Pipelines {
  private static final int MAX_STEPS = 32;
  private static final Set<String> UPSTREAM = Set.of("source", "parent", "callable");

  /** An operator's fields: its functions, and its links to the operators before and after it. */
  private record Operator(List<Field> functions, List<Field> before, List<Field> after) {}

  private static final ClassValue<Operator> OPERATORS =
      new ClassValue<>() {
        @Override
        protected Operator computeValue(Class<?> type) {
          Operator operator = new Operator(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
          for (Field field : WorkLayer.instanceFields(type)) {
            Class<?> held = field.getType();
            boolean function =
                held == Runnable.class
                    || held == Callable.class
                    || held.getName().startsWith("java.util.function.");
            if (!PrivateField.open(field)) {
              continue;
            }
            if (function) {
              operator.functions.add(field);
            }
            if (UPSTREAM.contains(field.getName())) {
              operator.before.add(field);
            } else if (field.getName().equals("actual")) {
              operator.after.add(field);
            }
          }
          return operator;
        }
      };

  static boolean isReactors(Class<?> type) {
    return type.getName().startsWith("reactor.core.publisher.");
  }

  /** The nearest of the application's steps that the subscriber will run, or null if none. */
  static @Nullable Object applicationStep(Object subscriber) {
    Object step = search(subscriber, true);
    return step != null ? step : search(subscriber, false);
  }

  /** What a plain subscribe() made at the end of the pipeline, or null if it ends otherwise. */
  static @Nullable Object lastSubscriber(Object start) {
    Object link = start;
    for (int i = 0; link != null && isReactors(link.getClass()) && i < MAX_STEPS; i++) {
      if (link.getClass().getName().startsWith("reactor.core.publisher.Lambda")) {
        return link;
      }
      List<Field> after = OPERATORS.get(link.getClass()).after;
      link = after.isEmpty() ? null : PrivateField.read(after.get(0), link);
    }
    return null;
  }

  private static @Nullable Object search(Object start, boolean upstream) {
    Object link = start;
    for (int i = 0; link != null && i < MAX_STEPS; i++) {
      if (!isReactors(link.getClass())) {
        return WorkLayer.of(link).code.standing == Packages.Standing.APPLICATION ? link : null;
      }
      Operator operator = OPERATORS.get(link.getClass());
      for (Object function : functions(link, !upstream && link != start)) {
        WorkClass code = WorkLayer.of(function).code;
        if (code.standing == Packages.Standing.APPLICATION) {
          return function;
        }
        // A library that goes on with the result has changed threads for its own sake.
        if (!upstream
            && code.standing == Packages.Standing.PLUMBING
            && !code.name.startsWith("reactor.core.")
            && !code.name.startsWith("reactor.util.")) {
          return null;
        }
      }
      List<Field> links = upstream ? operator.before : operator.after;
      link = links.isEmpty() ? null : PrivateField.read(links.get(0), link);
    }
    return null;
  }

  /** Some subscribers, such as doOnNext's, leave their functions with their parent. */
  private static List<Object> functions(Object link, boolean withParents) {
    Operator operator = OPERATORS.get(link.getClass());
    List<Object> functions = new ArrayList<>();
    for (Field field : operator.functions) {
      Object function = PrivateField.read(field, link);
      if (function != null) {
        functions.add(function);
      }
    }
    for (int i = 0; withParents && i < operator.before.size(); i++) {
      Object parent = PrivateField.read(operator.before.get(i), link);
      if (parent != null && isReactors(parent.getClass())) {
        functions.addAll(functions(parent, false));
      }
    }
    return functions;
  }
}
