package dev.lastcall.cli.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** A project with a jar that holds only what init looks at. */
final class SampleProject {
  final Path folder;

  private final Map<String, String> entries = new LinkedHashMap<>();
  private String source;
  private String service;
  private String profile;
  private String config;
  private Path openApi;
  private String operation;

  SampleProject(Path folder) {
    this.folder = folder;
  }

  SampleProject libraries(String... names) {
    Stream.of(names).forEach(name -> entry("BOOT-INF/lib/" + name + "-1.0.jar", ""));
    return this;
  }

  SampleProject entry(String name, String text) {
    entries.put(name, text);
    return this;
  }

  SampleProject source(String name, String itsService) {
    source = name;
    service = itsService;
    return this;
  }

  SampleProject settings(String itsProfile, String itsConfig) {
    profile = itsProfile;
    config = itsConfig;
    return this;
  }

  SampleProject api(Path file, String itsOperation) {
    openApi = file;
    operation = itsOperation;
    return this;
  }

  Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  /** Packs the entries so far. The main class may be null. */
  SampleProject jar(String name, String mainClass) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    if (mainClass != null) {
      manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass);
    }
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(file(name, "")), manifest)) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        jar.putNextEntry(new JarEntry(entry.getKey()));
        jar.write(entry.getValue().getBytes(UTF_8));
      }
    }
    entries.clear();
    return this;
  }

  SampleProject build() throws IOException {
    return jar("target/app.jar", "shop.Main");
  }

  String text() {
    return Starter.text(
        new Starter.Choices(source, service, profile, config, openApi, operation), folder, folder);
  }

  /** Runs init, and reads what it wrote as a run would. */
  Drafted init() throws IOException {
    String text = text();
    return new Drafted(text, ScenarioReader.read(file("lastcall.yaml", text), variable -> true));
  }

  record Drafted(String text, Scenario scenario) {
    Map<String, String> env() {
      return scenario.target().env();
    }

    Submit.Http submit() {
      return (Submit.Http) scenario.workloads().get(0).submit();
    }

    Map<String, String> dependencies() {
      Map<String, String> kinds = new LinkedHashMap<>();
      scenario.dependencies().forEach((name, it) -> kinds.put(name, it.kind()));
      return kinds;
    }

    String todos() {
      return String.join("\n", Starter.todos(text));
    }
  }
}
