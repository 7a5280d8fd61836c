package dev.lastcall.files.manifest;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a container's {@code command} and {@code args}. */
record ContainerCommand(
    Target target, PodVariables variables, SettingFilter filter, LeftOut leftOut) {
  private static final Pattern SHELL_SCRIPT =
      Pattern.compile("(^|[ /])(ba|da|a|z|k)?sh( -\\w+| pipefail){0,4} -[a-z]*c[a-z]* ");
  private static final Pattern NEEDED_TO_START =
      Pattern.compile("-jar|-cp|-classpath|--class-path|-m|--module|-[a-z]{0,3}c");
  private static final Pattern JVM_OPTION =
      Pattern.compile("(?s)-[DX].*|-[ed]a(:.*)?|-verbose.*|--(add|enable)-.*");

  /** How the target is started, with what the scenario states. */
  record Start(List<String> entrypoint, List<String> args, List<String> jvmOptions) {}

  Start read(YamlValue container) {
    List<Argument.Word> words =
        Stream.concat(words(container, "command"), words(container, "args")).toList();
    String line = String.join(" ", words.stream().map(word -> word.text().own()).toList());
    boolean script = SHELL_SCRIPT.matcher(line).find();
    if (script && !(target.isImage() && target.entrypoint().isEmpty() && target.args().isEmpty())) {
      leftOut.add(
          "command and args",
          target.isImage() ? "the scenario sets its own" : "only an image can run their script");
      return new Start(target.entrypoint(), target.args(), List.of());
    }
    return target.isImage() ? forImage(words) : forProgram(Argument.of(words));
  }

  private Stream<Argument.Word> words(YamlValue container, String list) {
    YamlValue given = container.find(list).orElse(null);
    if (given != null && !given.isList()) {
      throw given.error("must be a list with one item for each word.");
    }
    List<YamlValue> items = given == null ? List.of() : given.items();
    return IntStream.range(0, items.size())
        .mapToObj(i -> new Argument.Word(list, i, variables.expand(items.get(i))));
  }

  /** As in Kubernetes, command replaces the entrypoint and args the CMD. */
  private Start forImage(List<Argument.Word> all) {
    List<Argument.Word> own = new ArrayList<>();
    for (Argument.Word word : all) {
      if ((word.list().equals("command") ? target.entrypoint() : target.args()).isEmpty()) {
        own.add(word);
      } else {
        leftOut.add(word.list(), "the scenario sets its own");
      }
    }
    List<Argument.Word> kept = kept(Argument.of(own), "command and args");
    return new Start(
        target.entrypoint().isEmpty() ? spelled(kept, "command") : target.entrypoint(),
        target.args().isEmpty() ? spelled(kept, "args") : target.args(),
        List.of());
  }

  /** The scenario says which program runs, so only what the pod passes to it can apply. */
  private Start forProgram(List<Argument> all) {
    List<Argument> rest = new ArrayList<>(all);
    List<String> jvmOptions = List.of();
    int java =
        IntStream.range(0, all.size())
            .filter(i -> all.get(i).first().matches("(.*/)?java"))
            .findFirst()
            .orElse(-1);
    if (java >= 0 || all.stream().anyMatch(it -> it.first().equals("-jar"))) {
      if (java > 0) {
        leftOut.add("command", "only an image can run what stands before java");
      }
      rest.subList(0, java + 1).clear();
      jvmOptions = takeJvmOptions(rest);
    } else if (!all.isEmpty() && namesProgram(all.get(0))) {
      leftOut.add(
          all.get(0).words().get(0).list().equals("command") ? "command" : "args[0]",
          "the scenario says which program runs");
      rest = all.stream().dropWhile(it -> !it.first().startsWith("--")).toList();
      if (rest.isEmpty() && all.get(all.size() - 1).words().get(0).list().equals("args")) {
        leftOut.add("args", "they are for the pod's own program");
      }
    }
    if (!rest.isEmpty() && !target.args().isEmpty()) {
      leftOut.add("args", "the scenario sets its own");
    }
    List<String> args =
        target.args().isEmpty() ? spelled(kept(rest, "args").stream()) : target.args();
    return new Start(List.of(), args, jvmOptions);
  }

  /** With no command, a first word such as server.js or /start.sh is the program all the same. */
  private static boolean namesProgram(Argument first) {
    return first.words().get(0).list().equals("command")
        || (!first.isOption() && first.first().matches("(?s).*[./].*"));
  }

  /** Removes all up to the jar or the main class, and returns the JVM's options among it. */
  private List<String> takeJvmOptions(List<Argument> line) {
    List<String> options = new ArrayList<>();
    while (!line.isEmpty()) {
      Argument next = line.remove(0);
      if (next.first().equals("-jar")) {
        break;
      }
      if (!next.first().matches("(?s)[-@].*") && next.value().whole() && !next.first().isEmpty()) {
        leftOut.add(next.label(), "the scenario says which program runs");
        break;
      }
      Optional<String> objection = filter.objection(next.name(), next.value());
      if (objection.isPresent() || !JVM_OPTION.matcher(next.first()).matches()) {
        leftOut.add(next.label(), objection.orElse("only an image can take it"));
      } else {
        options.add(String.join("=", spelled(next.words().stream())));
      }
    }
    return options;
  }

  /** An option can go alone. Without any other word, those after it would mean something else. */
  private List<Argument.Word> kept(List<Argument> arguments, String whole) {
    List<Argument.Word> kept = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Argument argument = arguments.get(i);
      Optional<String> objection = filter.objection(argument.name(), argument.value());
      if (objection.isEmpty() && !argument.isOption() && Addresses.runsClient(argument.first())) {
        objection = Optional.of("it runs a network client");
      }
      boolean canGo =
          argument.isOption()
              ? !NEEDED_TO_START.matcher(argument.first()).matches()
              : i > 0
                  && arguments.stream()
                      .skip(i + 1)
                      .allMatch(it -> it.isOption() && !it.first().equals("--"));
      if (objection.isEmpty()) {
        kept.addAll(argument.words());
      } else if (canGo) {
        leftOut.add(argument.label(), objection.get());
      } else {
        leftOut.add(whole, objection.get());
        return List.of();
      }
    }
    return kept;
  }

  private List<String> spelled(List<Argument.Word> words, String list) {
    return spelled(words.stream().filter(word -> word.list().equals(list)));
  }

  private List<String> spelled(Stream<Argument.Word> words) {
    return words.map(word -> variables.spell(word.text())).toList();
  }
}
