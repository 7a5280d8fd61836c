package dev.lastcall.engine.runtime;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Marks a test or a class that needs a container engine. Without one it is skipped, and the build's
 * output names it; with the setting {@code require.containers} it fails instead.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(NeedsContainers.Condition.class)
public @interface NeedsContainers {

  /** Asks the container runtime whether it can be used. */
  final class Condition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
      String test =
          context.getRequiredTestClass().getSimpleName()
              + context.getTestMethod().map(method -> "." + method.getName()).orElse("");
      return Runtimes.providers().stream()
          .filter(provider -> provider.name().equals("container"))
          .findFirst()
          .orElseThrow(() -> new IllegalStateException(test + " needs lastcall-runtime-container"))
          .unavailable()
          .map(reason -> skip(test, reason))
          .orElse(ConditionEvaluationResult.enabled("An engine answers"));
    }

    /** Skips a test aloud, or fails it if containers are required. */
    public static ConditionEvaluationResult skip(String test, String reason) {
      if (Settings.isOn("require.containers")) {
        throw new AssertionError(test + " needs containers, which are required: " + reason);
      }
      System.out.println("Skipped container-only test " + test + ": " + reason);
      return ConditionEvaluationResult.disabled(reason);
    }
  }
}
