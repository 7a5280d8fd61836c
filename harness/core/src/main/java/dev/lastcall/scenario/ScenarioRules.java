package dev.lastcall.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The rules that hold however a scenario was built. None of them looks at a file. */
public final class ScenarioRules {
  private static final Pattern UNSAFE_NAME =
      Pattern.compile(
          "[/\\\\:*?\"<>|\\p{Cc}\\p{Cs}\\v\\u202a-\\u202e\\u2066-\\u2069]|^[. ]|[."
              + " ]$|^(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)",
          Pattern.CASE_INSENSITIVE);

  private ScenarioRules() {}

  /**
   * Refuses a scenario that cannot run, or could prove nothing.
   *
   * @throws RuleException for the first rule that is broken
   */
  public static void require(Scenario scenario) {
    Key.of("name")
        .require(
            isFolderName(scenario.name()),
            Spelling.quote(scenario.name())
                + " cannot name the run's folder. Set a name of at most 200 bytes, with none of"
                + " / \\ : * ? \" < > | and no dot or space at either end.");
    KeyType.require(Key.of(), scenario);
    TargetRules.require(scenario);
    PlaceholderRules.require(scenario, variable -> true);
    SetupRules.require(scenario);
    LoadRules.require(scenario);
    for (Workload workload : scenario.workloads()) {
      Key key = Key.of(scenario, workload);
      workload.submit().require(key.then("submit"), workload, scenario);
      SubmitRules.requireData(key.then("submit", "data"), workload, scenario);
      OutcomeRules.require(key.then("outcomes"), workload.outcomes(), scenario);
      require(key.then("expect"), workload.expect());
      GrpcRules.requireOwnStatuses(key.then("expect", "errors", "status"), workload);
      requireTestable(key.then("expect"), workload.expect(), scenario);
    }
    ReplicaRules.require(scenario);
    StopRules.require(scenario);
    FaultRules.require(scenario);
  }

  /** Refuses promises that make no sense in any scenario. */
  public static void require(Key key, Expect expect) {
    KeyType.require(key, expect);
    key.then("pool").require(expect.pool() == null || !expect.pool().isBlank(), "is empty.");
    if (expect.context() != null) {
      HttpRules.requireHeaderName(key.then("context"), expect.context());
    }
  }

  /** Adds a word with its meaning to the states, unless it has another meaning already. */
  public static Map<String, State> list(String word, State state, Map<String, State> states) {
    State other = states.put(word, state);
    if (other != null && other != state) {
      throw new SetupException(
          Spelling.quote(word) + " is also listed as " + Words.of(other) + ".");
    }
    return states;
  }

  /** Refuses a scenario that uses an {@code ${env:NAME}} which is not set. */
  public static void requireVariables(Scenario scenario, Predicate<String> isSet) {
    PlaceholderRules.require(scenario, isSet);
  }

  /** Applies a runtime's rule to the new replicas, if a rollout gives them another artifact. */
  public static void requireOfNewArtifact(Scenario scenario, Consumer<Target> rule) {
    try {
      scenario.versions().stream()
          .filter(it -> !it.artifact().equals(scenario.target().artifact()))
          .forEach(rule);
    } catch (SetupException e) {
      throw ReplicaRules.TO.broken(String.valueOf(e.getMessage()));
    }
  }

  /** Whether the text is one folder's name on every common file system. */
  public static boolean isFolderName(String name) {
    return !name.isEmpty()
        && name.getBytes(UTF_8).length <= 200
        && !UNSAFE_NAME.matcher(name).find();
  }

  /** Whether the text has the form of a container image's name. */
  public static boolean isImageName(String name) {
    return name.matches("[A-Za-z0-9\\[][\\w.:/@\\[\\]-]*");
  }

  private static void requireTestable(Key key, Expect expect, Scenario scenario) {
    Stop stop = scenario.stop();
    boolean shutsDown = stop != null && !"KILL".equals(stop.signal());
    String problem =
        stop == null
            ? "is a promise about shutdown, and the scenario has no stop. Add one, such as stop:"
                + " {at: 2s}."
            : "cannot be kept after KILL, which runs no shutdown code. Remove it or change"
                + " stop.signal.";
    key.then("drain").require(expect.drain() == null || shutsDown, problem);
    key.then("interrupt").require(expect.interrupt() == null || shutsDown, problem);
    key.then("intake").require(expect.intake() == null || shutsDown, problem);
    key.then("context")
        .require(
            expect.context() == null
                || scenario.dependencies().values().stream()
                    .anyMatch(each -> each.holds(Outcomes.Calls.class)),
            "needs an http dependency, whose calls show the header.");
  }
}
