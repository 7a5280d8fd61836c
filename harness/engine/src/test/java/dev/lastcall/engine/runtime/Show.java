package dev.lastcall.engine.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** A {@link Puppet} on a stage, with the test holding the strings. */
public record Show(TargetProcess process, LogTail log) {
  public static final Duration PATIENCE = Duration.ofSeconds(60);

  public static Path jar(Path folder) {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Puppet.class.getName());
    String name = Puppet.class.getName().replace('.', '/') + ".class";
    Path jar = folder.resolve("the puppet.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
        InputStream code = Puppet.class.getResourceAsStream("/" + name)) {
      out.putNextEntry(new JarEntry(name));
      code.transferTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return jar;
  }

  public static Target target(Artifact artifact) {
    return target(artifact, null, null, null, null);
  }

  public static Target target(
      Artifact artifact, Integer port, Integer java, Long memory, Double cpus) {
    return Target.of(artifact)
        .with(Target::port, port)
        .with(Target::java, java)
        .with(Target::memory, memory)
        .with(Target::cpus, cpus)
        .with(Target::probe, false)
        .with(Target::startup, PATIENCE);
  }

  public static Scenario scenario(Target target, Map<String, Dependency> dependencies) {
    return Records.blank(Scenario.class)
        .with(Scenario::name, "show")
        .with(Scenario::target, target)
        .with(Scenario::dependencies, dependencies)
        .with(Scenario::settle, PATIENCE);
  }

  public static Show open(Stage stage, Target target) {
    return start(stage.target(target, false), List.of(), Map.of(), Map.of()).ready();
  }

  public static Show start(
      TargetProcess process,
      List<String> args,
      Map<String, String> env,
      Map<String, byte[]> files) {
    Show show = new Show(process, new LogTail());
    process.start(
        new TargetProcess.Launch(List.of(), args, environment(process, env), files, show.log));
    return show;
  }

  public static Map<String, String> environment(TargetProcess process, Map<String, String> more) {
    Map<String, String> env = new HashMap<>(more);
    env.putAll(
        Map.of(
            "HOST",
            process.site().host(),
            "PORT",
            "" + process.site().port(),
            "READY",
            "" + process.site().readyPort(),
            "WORK",
            process.site().work()));
    return env;
  }

  public Show ready() {
    for (Endpoint endpoint : List.of(process.endpoint(), process.readyEndpoint())) {
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofMillis(20))
          .ignoreException(UncheckedIOException.class)
          .failFast(() -> assertThat(process.ended()).as("%s", log).isNotDone())
          .until(() -> get(endpoint, "/").equals("here"));
    }
    return this;
  }

  public String ask(String order) {
    return get(process.endpoint(), order);
  }

  public TargetProcess.Ended stop(String signal) {
    process.signal(signal);
    return end();
  }

  public TargetProcess.Ended end() {
    return Waiting.within(PATIENCE, process.ended()).orElseThrow();
  }

  public Optional<String> read(String path, long offset) throws IOException {
    try (InputStream file = process.read(path, offset).orElse(null)) {
      return file == null ? Optional.empty() : Optional.of(new String(file.readAllBytes(), UTF_8));
    }
  }

  public static String get(Endpoint server, String path) {
    try {
      URLConnection call = URI.create(server.url() + path).toURL().openConnection(Proxy.NO_PROXY);
      call.setReadTimeout((int) PATIENCE.toMillis());
      call.setRequestProperty("Connection", "close");
      try (InputStream reply = call.getInputStream()) {
        return new String(reply.readAllBytes(), UTF_8);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
