package dev.lastcall.engine.runtime;

import dev.lastcall.scenario.SetupException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Finds the runtimes on the class path, and chooses one. */
public final class Runtimes {
  private static final String AUTO = "auto";
  private static final String CONTAINER = "container";
  private static final List<String> BY_PREFERENCE = List.of(CONTAINER, "process");
  private static final String ABSENT =
      "it is not on the class path. Add the dependency dev.lastcall:lastcall-runtime-%s.";

  private Runtimes() {}

  /** The runtimes on the class path, containers first. */
  public static List<RuntimeProvider> providers() {
    return ServiceLoader.load(RuntimeProvider.class, Runtimes.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .sorted(Comparator.comparing(provider -> !provider.name().equals(CONTAINER)))
        .toList();
  }

  /**
   * Opens "container", "process" or, for "auto", the first of the two that works here. With the
   * setting {@code require.containers}, "auto" means "container".
   *
   * @throws SetupException if none is usable
   */
  public static ServiceRuntime open(String choice) {
    boolean required = choice.equals(AUTO) && Settings.isOn("require.containers");
    return open(required ? CONTAINER : choice, providers());
  }

  static ServiceRuntime open(String choice, List<RuntimeProvider> providers) {
    if (!choice.equals(AUTO) && !BY_PREFERENCE.contains(choice)) {
      throw new SetupException(
          "Unknown runtime \"" + choice + "\". Use auto, container or process.");
    }
    List<String> reasons = new ArrayList<>();
    for (String name : choice.equals(AUTO) ? BY_PREFERENCE : List.of(choice)) {
      Optional<RuntimeProvider> provider =
          providers.stream().filter(p -> p.name().equals(name)).findFirst();
      Optional<String> reason =
          provider.isPresent() ? provider.get().unavailable() : Optional.of(ABSENT.formatted(name));
      if (reason.isEmpty()) {
        reasons.forEach(why -> tell("Running on the " + name + " runtime. " + why));
        return provider.orElseThrow().open();
      }
      reasons.add("The " + name + " runtime cannot be used: " + reason.get());
    }
    throw new SetupException(String.join("\n", reasons));
  }

  /** Tells the user something about the machine, on standard error, in the command and in JUnit. */
  public static void tell(String notice) {
    System.err.println("Lastcall: " + notice);
  }
}
