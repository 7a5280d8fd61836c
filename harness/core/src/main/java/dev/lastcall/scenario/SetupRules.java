package dev.lastcall.scenario;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Rules for the set-up steps. */
final class SetupRules {
  static void require(Scenario scenario) {
    for (int i = 0; i < scenario.setup().size(); i++) {
      Key key = Key.of("setup").item(i);
      if (scenario.setup().get(i) instanceof SetupStep.Request request) {
        HttpRules.requireHeaders(key.then("headers"), request.headers());
        key.then("save")
            .require(
                request.save().isEmpty() || !scenario.dependencies().containsKey("setup"),
                "${setup.NAME} would also mean the dependency \"setup\". Rename that.");
        request.save().forEach((name, where) -> saved(key.then("save", name), name, where));
      } else if (scenario.setup().get(i) instanceof SetupStep.Sql sql) {
        OutcomeRules.requireDatabase(key, sql.database(), scenario);
      }
    }
  }

  private static void saved(Key key, String name, SetupStep.Saved where) {
    key.require(
        name.matches("[A-Za-z][\\w-]*"), "a name is a letter, then letters, digits, - or _.");
    key.require(
        Stream.of(where.json(), where.header(), where.cookie(), where.pattern())
                .filter(Objects::nonNull)
                .count()
            == 1,
        "needs one of json, header, cookie and pattern.");
    key.require(
        where.json() == null || where.json().startsWith("/"),
        "must be a JSON Pointer, such as /access_token, or a map such as {cookie: SESSION}.");
    if (where.pattern() != null) {
      try {
        var unused = Pattern.compile(where.pattern());
      } catch (PatternSyntaxException e) {
        throw key.then("pattern").broken("is no regular expression: " + e.getDescription() + ".");
      }
    }
  }
}
