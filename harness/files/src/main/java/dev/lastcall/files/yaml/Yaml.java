package dev.lastcall.files.yaml;

import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Limits;
import dev.lastcall.scenario.SetupException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Parses YAML into values that know their lines. Every scalar stays the text that was typed. */
public final class Yaml {
  private Yaml() {}

  /** The file's documents, less the empty ones. */
  public static List<YamlValue> documents(SourceFile file) {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new FailsafeSchema())
            .setMaxAliasesForCollections(Limits.ALIASES)
            .setCodePointLimit(Integer.MAX_VALUE)
            // With a smaller buffer, the time to scan one long value grows with its square.
            .setBufferSize(file.text().length() + 2)
            .build();
    try {
      // Composing recurses, so the limits are checked first, on the flat stream of events.
      new Parse(settings).parseString(file.text()).forEach(new YamlGuard(file));
      List<YamlValue> documents = new ArrayList<>();
      for (Node node : new Compose(settings).composeAllFromString(file.text())) {
        documents.add(new YamlValue(file, Key.of(), node, node));
      }
      documents.removeIf(YamlValue::isEmpty);
      return documents;
    } catch (MarkedYamlEngineException e) {
      throw syntaxError(file, e);
    } catch (ReaderException e) {
      throw file.errorAt(
          Math.max(0, file.text().indexOf(e.getCodePoint())),
          String.format(
              Locale.ROOT,
              "YAML does not allow the character U+%04X. Remove it, and save the file as UTF-8.",
              e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw new SetupException(file.path() + " is not valid YAML: " + e.getMessage(), e);
    }
  }

  /** The file's one document. */
  public static YamlValue document(SourceFile file) {
    List<YamlValue> documents = documents(file);
    if (documents.isEmpty()) {
      throw new SetupException(
          file.path() + " is empty. `lastcall init` writes a scenario to start from.");
    }
    if (documents.size() > 1) {
      throw documents
          .get(1)
          .error("has a second YAML document here. Give each scenario its own file.");
    }
    return documents.get(0);
  }

  private static SetupException syntaxError(SourceFile file, MarkedYamlEngineException e) {
    Optional<Mark> opened = e.getContextMark();
    boolean unclosed = String.valueOf(e.getContext()).matches(".*(quoted scalar|simple key)");
    Optional<Mark> mark = unclosed ? opened : e.getProblemMark().or(() -> opened);
    int line = mark.map(Mark::getLine).orElse(0);
    String context =
        opened
            .filter(start -> start.getLine() != line)
            .map(start -> " (" + e.getContext() + " from line " + (start.getLine() + 1) + ")")
            .orElse("");
    String advice =
        advice(file.line(line), String.valueOf(e.getContext()), String.valueOf(e.getProblem()));
    return file.error(mark, "not valid YAML: " + e.getProblem() + context + "." + advice);
  }

  private static String advice(String line, String context, String problem) {
    if (problem.contains("TAB") || line.matches(" *\t.*")) {
      return " Use spaces, not tabs.";
    }
    if (line.startsWith("```")) {
      return " Remove the Markdown fence around the scenario.";
    }
    if (line.matches(".*[‘’“”].*")) {
      return " The line holds curly quotes: use ' or \".";
    }
    if (context.contains("flow") && line.contains("${")) {
      return " Inside { } or [ ], put a value with a placeholder in quotes: '${port}'.";
    }
    if (problem.contains("escape")) {
      return " A backslash is an escape in double quotes: use single quotes.";
    }
    return problem.contains("mapping values")
        ? " Check the indentation, and quote a value that holds \": \"."
        : "";
  }
}
