package dev.lastcall.engine.runtime;

import dev.lastcall.files.compose.ComposeFile;
import dev.lastcall.scenario.SetupException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Marks tests that need Docker Compose. They are skipped or fail as {@link NeedsContainers} do. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(NeedsCompose.Installed.class)
public @interface NeedsCompose {

  /** Asks for the program. */
  final class Installed implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
      try {
        ComposeFile.requireCompose();
        return ConditionEvaluationResult.enabled("Compose answers");
      } catch (SetupException e) {
        return NeedsContainers.Condition.skip(context.getDisplayName(), e.getMessage());
      }
    }
  }
}
