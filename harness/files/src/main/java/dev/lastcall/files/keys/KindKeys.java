package dev.lastcall.files.keys;

import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.Outcomes;
import java.util.List;

/**
 * Supplies the keys of kinds of dependency, transport or outcome source. A module names its
 * implementation in {@code META-INF/services}.
 */
public interface KindKeys {
  /**
   * Records that declare their keys with {@link FileKey}. Each is a {@link Dependency}, a {@link
   * Submit} or an {@link Outcomes.Source}.
   */
  List<Class<? extends Record>> kinds();
}
