package dev.lastcall.junit;

import dev.lastcall.engine.certify.Certification;
import dev.lastcall.engine.certify.Certifier;
import dev.lastcall.engine.certify.CertifyOptions;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.report.TerminalReport;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.AssertionFailedError;

/**
 * Runs scenarios from JUnit. Register it in a field:
 *
 * <pre>{@code @RegisterExtension static Lastcall lastcall = Lastcall.create();}</pre>
 *
 * <p>Dependencies stay warm until JUnit ends, and scenarios may run side by side. Runs are saved in
 * a new folder under {@code target/lastcall} or Gradle's {@code build/lastcall}, or in the folder
 * that {@code lastcall.out} names. A mistake in the scenario or the set-up throws {@link
 * SetupException}.
 */
public final class Lastcall implements BeforeAllCallback, BeforeEachCallback {
  private static final ExtensionContext.Namespace STORE =
      ExtensionContext.Namespace.create(Lastcall.class);

  private final String runtime;
  private volatile @Nullable Session session;

  private Lastcall(String runtime) {
    this.runtime = runtime;
  }

  /** Uses the runtime that {@code lastcall.runtime} names, else containers if an engine answers. */
  public static Lastcall create() {
    return on(Settings.get("runtime").orElse("auto"));
  }

  /** Uses the runtime "container" or "process". */
  public static Lastcall on(String runtime) {
    return new Lastcall(runtime);
  }

  /** Runs a scenario, and fails the test unless it passes. An inconclusive run fails it too. */
  public RunResult verify(Scenario scenario) {
    RunResult result = run(scenario);
    if (result.judgement().verdict() != Verdict.PASS) {
      throw new AssertionFailedError(describe(result));
    }
    return result;
  }

  /** As {@link #verify(Scenario)}, for the end of a fluent chain. */
  public RunResult verify(Supplier<Scenario> scenario) {
    return verify(scenario.get());
  }

  /** As {@link #verify(Scenario)}, for a YAML file. */
  public RunResult verify(Path file) {
    return verify(read(file));
  }

  /** Runs a scenario, and leaves its verdict to the caller. */
  public RunResult run(Scenario scenario) {
    Runner runner = session().runner(runtime);
    runner.requireRunnable(scenario);
    Path folder = session().folderFor(scenario.name());
    session().begin(List.of(folder));
    return runner.run(scenario, folder);
  }

  /** As {@link #run(Scenario)}, for the end of a fluent chain. */
  public RunResult run(Supplier<Scenario> scenario) {
    return run(scenario.get());
  }

  /**
   * Repeats scenarios across signal timings, and fails the test unless every run passes. The runs
   * and the certificate go into the folder {@code certification}.
   */
  public Certification certify(CertifyOptions options, Scenario... scenarios) {
    Certification result =
        new Certifier(session().runner(runtime), line -> {})
            .certify(
                List.of(scenarios),
                options,
                session().folderFor("certification"),
                session()::begin);
    if (result.verdict() != Verdict.PASS) {
      throw new AssertionFailedError(result.message().stripTrailing());
    }
    return result;
  }

  /** One test for each YAML scenario in a folder, to return from a {@code @TestFactory}. */
  public Stream<DynamicTest> folder(Path folder) {
    return ScenarioFiles.find(List.of(folder)).stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    ScenarioFiles.stem(file), file.toUri(), () -> verify(file)));
  }

  /** Reads a YAML scenario. */
  public static Scenario read(Path file) {
    return ScenarioReader.read(file, name -> System.getenv(name) != null);
  }

  /** The runtime that scenarios run on: "container" or "process". */
  public String runtime() {
    return session().runtime(runtime).name();
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    session =
        context
            .getRoot()
            .getStore(STORE)
            .getOrComputeIfAbsent(Session.class, key -> new Session(), Session.class);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    beforeAll(context);
  }

  private Session session() {
    Session current = session;
    if (current == null) {
      throw new SetupException("Put @RegisterExtension on the field that holds Lastcall.");
    }
    return current;
  }

  private static String describe(RunResult result) {
    return TerminalReport.render(result.history(), result.judgement()).stripTrailing()
        + "\nReport: "
        + result.folder().resolve("report.html").toAbsolutePath();
  }
}
