package dev.lastcall.files.manifest;

import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Placeholders;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kubernetes's {@code $(NAME)} references, to the variables that are defined so far. */
final class PodVariables {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\(([^)]{0,253})\\)");
  private static final Pattern OF_A_SERVICE =
      Pattern.compile("\\w+_SERVICE_(HOST|PORT\\w*)|\\w+_PORT(_\\d+_\\w+)?");

  /** A variable of the scenario's, whose name stands between two NULs until the text is spelled. */
  private static final Pattern MARK = Pattern.compile("\0([^\0]*)\0");

  /** Linux passes no longer variable or argument to a process. */
  private static final int LONGEST = 128 << 10;

  private final Map<String, String> stated;
  private final boolean hasUnseen;
  private final Map<String, Expanded> defined = new HashMap<>();

  /**
   * A text whose references are resolved.
   *
   * @param whole false if it refers to a variable that was left out
   */
  record Expanded(String marked, boolean whole) {
    static final Expanded LEFT_OUT = new Expanded("", false);

    /** Only what the manifest contributes. */
    String own() {
      return MARK.matcher(marked).replaceAll("");
    }

    boolean usesScenario() {
      return marked.indexOf(0) >= 0;
    }
  }

  /**
   * @param stated the scenario's variables, which win over the manifest's
   * @param hasUnseen whether {@code envFrom} may define more
   */
  PodVariables(Map<String, String> stated, boolean hasUnseen) {
    this.stated = stated;
    this.hasUnseen = hasUnseen;
  }

  void define(String name, Expanded value) {
    defined.put(name, value);
  }

  Expanded expand(YamlValue value) {
    if (value.literal().indexOf(0) >= 0) {
      throw value.error("holds a NUL character.");
    }
    StringBuilder text = new StringBuilder();
    boolean whole = true;
    Matcher reference = REFERENCE.matcher(value.literal());
    while (text.length() <= LONGEST && reference.find()) {
      Expanded part =
          reference.group(1) == null ? new Expanded("$", true) : lookUp(reference.group(1));
      reference.appendReplacement(text, Matcher.quoteReplacement(part.marked()));
      whole &= part.whole();
    }
    if (reference.appendTail(text).length() > LONGEST) {
      throw value.error("is over the limit of 128 KB for a variable or an argument.");
    }
    return new Expanded(text.toString(), whole);
  }

  /** The text as a scenario holds it, where only the scenario's own parts have placeholders. */
  String spell(Expanded text) {
    return MARK.matcher(Placeholders.escape(text.marked()))
        .replaceAll(mark -> Matcher.quoteReplacement(stated.getOrDefault(mark.group(1), "")));
  }

  /** A reference to no variable stays as it is typed, unless the cluster may define one. */
  private Expanded lookUp(String name) {
    if (stated.containsKey(name)) {
      return new Expanded("\0" + name + "\0", true);
    }
    boolean inCluster =
        OF_A_SERVICE.matcher(name).matches() || (hasUnseen && name.matches("[\\w.-]+"));
    return defined.getOrDefault(name, new Expanded("$(" + name + ")", !inCluster));
  }
}
