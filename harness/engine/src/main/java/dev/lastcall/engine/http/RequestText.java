package dev.lastcall.engine.http;

import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A path, a header or a body, with gaps for the values that are known only as it is sent. */
final class RequestText {
  private static final String GAP = "\0gap\0";

  private record Gap(String before, String name, Place place) {}

  private final List<Gap> gaps = new ArrayList<>();
  private final String end;

  /**
   * Fills in what is known already.
   *
   * @param known the value of each placeholder that is not late, as it is to be written
   * @param place tells from the text before a gap where that stands
   */
  RequestText(
      String text,
      Predicate<String> late,
      UnaryOperator<String> known,
      Function<CharSequence, Place> place) {
    List<String> names = new ArrayList<>();
    String[] parts =
        Placeholders.fill(
                text, name -> late.test(name) && names.add(name) ? GAP : known.apply(name))
            .split(GAP, -1);
    StringBuilder before = new StringBuilder();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      before.append(parts[i]);
      gaps.add(new Gap(parts[i], name, name.equals("id") ? Place.PLAIN : place.apply(before)));
      before.append('x');
    }
    end = parts[names.size()];
  }

  String fill(UnaryOperator<String> values) {
    if (gaps.isEmpty()) {
      return end;
    }
    StringBuilder text = new StringBuilder();
    for (Gap gap : gaps) {
      try {
        text.append(gap.before).append(gap.place.write(values.apply(gap.name)));
      } catch (SetupException e) {
        throw new SetupException("${" + gap.name + "} " + e.getMessage(), e);
      }
    }
    return text.append(end).toString();
  }
}
