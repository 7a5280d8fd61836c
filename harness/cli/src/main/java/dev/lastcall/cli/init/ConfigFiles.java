package dev.lastcall.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads application.properties and application.yml, with the profiles that are on. */
final class ConfigFiles {
  private static final String NAME = "application(-[^/]+)?\\.(properties|ya?ml)";
  private static final Pattern PROFILED = Pattern.compile("%([^.]+)\\.(.+)");

  /** A setting, and the profiles for which it holds: all, if that is empty. */
  private record Line(String profiles, String name, String value, String source) {}

  private final List<Line> lines = new ArrayList<>();
  private final Block remarks;

  ConfigFiles(Block remarks) {
    this.remarks = remarks;
  }

  /** An application's settings files, the weakest first. */
  static List<Path> in(Contents contents) {
    return contents
        .files("(|.*/(classes|resources|config|app|workspace|deployments))/" + NAME)
        .stream()
        .sorted(
            Comparator.comparing((Path file) -> String.valueOf(file.getParent()).endsWith("config"))
                .thenComparing(file -> file.toString().endsWith(".properties")))
        .toList();
  }

  void read(Path file) {
    String source = Documents.name(file);
    String ofFile = source.matches(NAME) ? source.replaceAll("^application-?|\\.\\w+$", "") : "";
    try {
      for (Map<String, String> document : documents(file)) {
        String profiles =
            Stream.of("spring.config.activate.on-profile", "spring.profiles")
                .filter(document::containsKey)
                .map(document::get)
                .findFirst()
                .orElse(ofFile);
        document.forEach(
            (name, value) -> {
              Matcher quarkus = PROFILED.matcher(name);
              lines.add(
                  quarkus.matches()
                      ? new Line(quarkus.group(1), quarkus.group(2), value, source)
                      : new Line(profiles, name, value, source));
            });
      }
    } catch (SetupException e) {
      remarks.todo("Check the settings below, since a file was not read: " + e.getMessage());
    }
  }

  /** The settings with these profiles on. */
  AppConfig with(List<String> active, Deployment deployment) {
    AppConfig config = new AppConfig();
    Stream.concat(
            lines.stream().filter(line -> line.profiles().isEmpty()),
            active.stream().flatMap(on -> lines.stream().filter(line -> holds(line, on, active))))
        .forEach(line -> config.add(line.name(), line.value(), line.source()));
    config.add(deployment);
    return config;
  }

  List<String> profiles() {
    return lines.stream()
        .flatMap(line -> names(line.profiles()).stream())
        .filter(name -> !name.startsWith("!"))
        .distinct()
        .toList();
  }

  static List<String> names(String list) {
    return Stream.of(list.split("[,|\\s]+")).filter(name -> !name.isEmpty()).toList();
  }

  private static boolean holds(Line line, String profile, List<String> active) {
    return names(line.profiles()).stream()
        .anyMatch(
            name ->
                name.startsWith("!") ? !active.contains(name.substring(1)) : name.equals(profile));
  }

  private static List<Map<String, String>> documents(Path file) {
    return file.toString().endsWith(".properties")
        ? Stream.of(Documents.text(file).split("(?m)^[#!]---\\h*$"))
            .map(text -> properties(text, file))
            .toList()
        : Documents.read(file).stream().map(tree -> flat("", tree, new LinkedHashMap<>())).toList();
  }

  private static Map<String, String> properties(String text, Path file) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException e) {
      throw new SetupException(Documents.name(file) + ": " + e.getMessage(), e);
    }
    Map<String, String> sorted = new TreeMap<>();
    properties.forEach((name, value) -> sorted.put(name.toString(), value.toString()));
    return sorted;
  }

  private static Map<String, String> flat(String name, JsonNode node, Map<String, String> into) {
    if (node.isObject()) {
      Documents.fields(node)
          .forEach((key, value) -> flat(name.isEmpty() ? key : name + "." + key, value, into));
    } else if (node.isArray() && Documents.items(node).allMatch(JsonNode::isValueNode)) {
      into.put(name, Documents.items(node).map(JsonNode::asText).collect(Collectors.joining(",")));
    } else if (node.isArray()) {
      IntStream.range(0, node.size()).forEach(i -> flat(name + "[" + i + "]", node.get(i), into));
    } else {
      into.put(name, node.asText(""));
    }
    return into;
  }
}
