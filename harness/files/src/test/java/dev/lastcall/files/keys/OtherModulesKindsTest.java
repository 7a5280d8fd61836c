package dev.lastcall.files.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.read.ScenarioSchema;
import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A dependency, a transport and an outcome source that only this test knows. */
class OtherModulesKindsTest {
  @FileKey("A broker.")
  record Broker(@FileKey(value = "How many.", as = KeyType.COUNT, or = "1") int partitions)
      implements Dependency {
    @Override
    public boolean holds(Class<? extends Outcomes.Source> source) {
      return source == Receipts.class;
    }
  }

  @FileKey("A message.")
  record Publish(
      @FileKey("The topic.") String topic,
      @FileKey(value = "The form of an id.", or = "text") Submit.Ids ids,
      @FileKey(value = "How long a receipt may take.", or = "5s") Duration timeout)
      implements Submit {
    @Override
    public Carrier carrier() {
      return Carrier.KAFKA;
    }

    @Override
    public void require(Key key, Workload workload, Scenario scenario) {}

    @Override
    public Map<String, String> headers() {
      return Map.of();
    }
  }

  @FileKey("Messages that the target sends.")
  record Receipts(@FileKey(value = "The topic.", shorthand = true) String topic)
      implements Outcomes.Source {}

  public static final class BrokerKeys implements KindKeys {
    @Override
    public List<Class<? extends Record>> kinds() {
      return List.of(Broker.class, Publish.class, Receipts.class);
    }
  }

  /** Runs under a class loader that has the module, so that no other test meets its kinds. */
  public static final class WithModule implements Callable<Void> {
    private static final String YAML =
        """
        target: {image: app}
        dependencies:
          bus:
            broker: {partitions: 4}
        submit:
          publish: {topic: jobs, timeout: 2s}
        outcomes: {receipts: results}
        load:
          - {burst: 5}
        """;

    private final Path file;

    public WithModule(Path file) {
      this.file = file;
    }

    @Override
    public Void call() throws IOException {
      Scenario scenario = read(YAML);
      Workload workload = scenario.workloads().get(0);
      assertThat(scenario.dependencies()).isEqualTo(Map.of("bus", new Broker(4)));
      assertThat(workload.submit())
          .isEqualTo(new Publish("jobs", Submit.Ids.TEXT, Duration.ofSeconds(2)));
      assertThat(workload.outcomes().source()).isEqualTo(new Receipts("results"));

      ScenarioWriter.write(scenario, file);
      assertThat(file).hasContent(YAML);

      var schema =
          SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
              .getSchema(ScenarioSchema.text());
      assertThat(schema.validate(YAML, InputFormat.YAML)).isEmpty();
      assertThat(schema.validate(YAML.replace("topic", "topik"), InputFormat.YAML)).isNotEmpty();

      refuses(
          "broker",
          "brocker",
          "4: dependencies.bus.brocker: unknown key. Did you mean \"broker\"?");
      refuses(
          "broker",
          "pulsar",
          "4: dependencies.bus.pulsar: unknown key. Valid here: broker. If a module has this kind,"
              + " add the dependency dev.lastcall:lastcall-pulsar.");
      refuses("topic", "topik", "6: submit.publish.topik: unknown key. Did you mean \"topic\"?");
      refuses(": 4", ": 0", "4: dependencies.bus.broker.partitions: must be at least 1.");
      refuses("  publish", "  body: a\n  publish", "6: submit.body: applies only to path.");
      refuses("results", "results, log: a", "7: outcomes.log: cannot stand beside receipts.");

      String mixed =
          "workloads: {a: {submit: {path: '/${id}'}, load: {burst: 1}}, b: {load: {burst: 1}}}";
      assertThat(read(YAML.replaceFirst("(?s)load:.*", "") + mixed).workloads())
          .extracting(Workload::submit)
          .containsExactly(Submit.Http.to("/${id}"), workload.submit());
      return null;
    }

    private void refuses(String right, String wrong, String message) {
      assertThatThrownBy(() -> read(YAML.replace(right, wrong)))
          .hasMessageStartingWith(file + ":" + message);
    }

    private Scenario read(String yaml) throws IOException {
      return ScenarioReader.read(Files.writeString(file, yaml));
    }
  }

  @Test
  void areReadWrittenCheckedAndInTheSchema(@TempDir Path module) throws Exception {
    Path services = Files.createDirectories(module.resolve("META-INF/services"));
    Files.writeString(services.resolve(KindKeys.class.getName()), BrokerKeys.class.getName());
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    path.add(module.toUri().toURL());

    try (var loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      var checks = loader.loadClass(WithModule.class.getName()).getConstructor(Path.class);
      ((Callable<?>) checks.newInstance(module.resolve("s.yaml"))).call();
    }
  }
}
