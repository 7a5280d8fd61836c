package dev.lastcall.files.yaml;

import dev.lastcall.scenario.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/** Refuses YAML that is past a limit, or in which part of a value would silently go missing. */
final class YamlGuard implements Consumer<Event> {
  private record Open(Optional<Anchor> anchor, long valuesBefore) {}

  private final SourceFile file;
  private final Deque<Open> open = new ArrayDeque<>();
  private final Map<Anchor, Long> sizes = new HashMap<>();
  private long values;
  private int aliases;

  YamlGuard(SourceFile file) {
    this.file = file;
  }

  @Override
  public void accept(Event event) {
    if (event instanceof ScalarEvent scalar) {
      scalar(scalar);
    } else if (event instanceof AliasEvent alias) {
      alias(alias);
    } else if (event instanceof CollectionStartEvent start) {
      start.getAnchor().ifPresent(sizes::remove);
      open.push(new Open(start.getAnchor(), values++));
      limit(event, open.size(), Limits.NESTING, "levels of nesting");
    } else if (event instanceof CollectionEndEvent) {
      Open closed = open.pop();
      closed.anchor().ifPresent(anchor -> sizes.put(anchor, values - closed.valuesBefore()));
    }
    limit(event, values, Limits.VALUES, "values, counting what aliases stand for");
  }

  private void scalar(ScalarEvent scalar) {
    values++;
    scalar.getAnchor().ifPresent(anchor -> sizes.put(anchor, 1L));
    boolean tagged =
        scalar.getTag().filter(tag -> !tag.equals("tag:yaml.org,2002:str")).isPresent();
    if (tagged
        || (scalar.getAnchor().isPresent() && scalar.isPlain() && scalar.getValue().isEmpty())) {
      throw file.error(scalar.getStartMark(), "put a value that starts with ! or & in quotes.");
    }
  }

  private void alias(AliasEvent alias) {
    limit(alias, ++aliases, Limits.ALIASES, "aliases");
    Long size = sizes.get(alias.getAlias());
    if (size == null) {
      String problem = " names no anchor that ends before it. If it is text, put it in quotes.";
      throw file.error(alias.getStartMark(), "*" + alias.getAlias() + problem);
    }
    values += size;
  }

  private void limit(Event event, long count, int limit, String what) {
    if (count > limit) {
      throw file.error(
          event.getStartMark(),
          String.format(Locale.ROOT, "the file is over the limit of %,d %s.", limit, what));
    }
  }
}
