package dev.lastcall.files.manifest;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One word of a container's command line, or an option together with its value. */
record Argument(List<Word> words) {
  private static final Pattern FLAG =
      Pattern.compile("(?!-[DX]|-[ed]a$|-(server|verbose)$|--enable-preview$)--?[A-Za-z][\\w.-]*");
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)(-{0,2}[A-Za-z][\\w.-]*)=(.*)");

  /**
   * An item of {@code command} or {@code args}.
   *
   * @param list which of the two
   */
  record Word(String list, int index, PodVariables.Expanded text) {}

  static List<Argument> of(List<Word> words) {
    List<Argument> arguments = new ArrayList<>();
    int next = 0;
    while (next < words.size()) {
      boolean hasValue =
          next + 1 < words.size()
              && FLAG.matcher(words.get(next).text().marked()).matches()
              && !words.get(next + 1).text().marked().startsWith("-");
      int end = next + (hasValue ? 2 : 1);
      arguments.add(new Argument(words.subList(next, end)));
      next = end;
    }
    return arguments;
  }

  String first() {
    return words.get(0).text().marked();
  }

  boolean isOption() {
    return first().startsWith("-");
  }

  /** The option's name, or nothing if it has no value. */
  String name() {
    Matcher assignment = ASSIGNMENT.matcher(first());
    if (assignment.matches()) {
      return assignment.group(1);
    }
    return words.size() == 2 ? first() : "";
  }

  PodVariables.Expanded value() {
    PodVariables.Expanded last = words.get(words.size() - 1).text();
    int start = words.size() == 2 || name().isEmpty() ? 0 : name().length() + 1;
    return new PodVariables.Expanded(
        last.marked().substring(start), words.stream().allMatch(word -> word.text().whole()));
  }

  /** Names it without its value: "args --db-url", or else "args[2]". */
  String label() {
    Word word = words.get(0);
    boolean named = name().matches("(--|-D).+|-[a-z]");
    return word.list() + (named ? " " + name() : "[" + word.index() + "]");
  }
}
