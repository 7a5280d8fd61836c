package dev.lastcall.engine.run;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.sql.SqlScript;
import dev.lastcall.engine.http.PortSurvey;
import dev.lastcall.engine.http.SetupRequest;
import dev.lastcall.engine.http.TargetClient;
import dev.lastcall.scenario.Credentials;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.SetupStep;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Performs a scenario's set-up steps, and keeps the values that they save. */
final class SetupSteps {
  private static final int REPLY_SHOWN = 500;

  /** A long word that is no key. In a reply that succeeded, any of them may be the token. */
  private static final Pattern TOKEN_LIKE = Pattern.compile("[\\w+/=.~-]{12,}+(?!\"\\s*:)");

  private final Scenario scenario;
  private final Map<SetupStep, List<SqlScript>> scripts = new HashMap<>();
  private final Map<String, String> saved = new ConcurrentHashMap<>();

  /** Reads the scripts, so that a bad one is refused before anything starts. */
  SetupSteps(Scenario scenario) {
    this.scenario = scenario;
    for (SetupStep step : scenario.setup()) {
      if (step instanceof SetupStep.Sql sql) {
        scripts.put(
            sql, SqlScript.readAll(List.of(sql.scripts()), scenario.dependency(database(sql))));
      }
    }
  }

  /** The value that a step saved for this placeholder, if one did. */
  @Nullable String value(String placeholder) {
    return saved.get(placeholder);
  }

  void run(RunParts parts) throws InterruptedException {
    for (int i = 0; i < scenario.setup().size(); i++) {
      perform(i, parts);
    }
  }

  /**
   * A new life may have forgotten its sessions. This repeats the steps that filled the tasks'
   * headers, and those that filled theirs. Other steps may have made what the tasks refer to.
   */
  void logInAgain(RunParts parts) throws InterruptedException {
    Set<String> wanted = new HashSet<>();
    for (var workload : scenario.workloads()) {
      addNames(workload.submit().headers().values(), wanted);
    }
    Deque<Integer> again = new ArrayDeque<>();
    for (int i = scenario.setup().size() - 1; i >= 0; i--) {
      if (scenario.setup().get(i) instanceof SetupStep.Request request
          && wanted.removeAll(
              request.save().keySet().stream().map(SetupStep.PREFIX::concat).toList())) {
        addNames(request.headers().values(), wanted);
        again.push(i);
      }
    }
    for (int step : again) {
      perform(step, parts);
    }
  }

  private static void addNames(Collection<String> texts, Set<String> names) {
    texts.forEach(text -> names.addAll(Placeholders.names(text)));
  }

  private void perform(int index, RunParts parts) throws InterruptedException {
    SetupStep step = scenario.setup().get(index);
    try {
      if (step instanceof SetupStep.Sql sql) {
        parts.progress.step("set-up: " + sql.scripts().getFileName());
        parts.threads.perform(
            "setup",
            () -> parts.dependencies.runSql(database(sql), requireNonNull(scripts.get(sql))));
      } else if (step instanceof SetupStep.Request request) {
        parts.progress.step("set-up: " + request.method() + " " + request.path());
        parts.threads.perform("setup", () -> request(request, parts));
      }
    } catch (SetupException e) {
      throw new SetupException(Key.of("setup").item(index) + " failed: " + e.getMessage(), e);
    }
  }

  private void request(SetupStep.Request step, RunParts parts) throws InterruptedException {
    String asked = step.method() + " " + step.path();
    var request = new SetupRequest(step);
    TargetClient.Reply reply;
    try {
      reply = request.send(parts.client, parts.target.endpoint(), parts::value);
    } catch (IOException e) {
      throw new SetupException(
          "%s got %s (its timeout is %s).%s\n%s"
              .formatted(
                  asked,
                  e.getMessage(),
                  Words.time(step.timeout()),
                  otherProtocol(parts),
                  parts.log.tail()),
          e);
    }
    parts.secrets.hide(Credentials.inText(reply.body()));
    reply
        .header("Set-Cookie")
        .forEach(
            cookie -> parts.secrets.hide(Credentials.inSetting("Cookie", cookie.split(";", 2)[0])));
    String answered = asked + " was answered " + reply.status();
    if (!request.succeeded(reply)) {
      String log = reply.status() >= 500 ? "\n" + parts.log.tail() : "";
      throw new SetupException(answered + shown(reply.body(), parts) + "\n" + advice(reply) + log);
    }
    if (reply.location() != null && !reply.ok()) {
      // A form login redirects whether it succeeds or not.
      parts.progress.step("set-up: it was redirected to " + destination(reply));
    }
    for (var entry : step.save().entrySet()) {
      String value =
          SetupRequest.find(entry.getValue(), reply)
              .orElseThrow(
                  () -> new SetupException(answered + lacking(entry.getKey(), reply, parts)));
      parts.secrets.keep(SetupStep.PREFIX + entry.getKey(), entry.getKey(), value);
      saved.put(SetupStep.PREFIX + entry.getKey(), value);
    }
  }

  private static String otherProtocol(RunParts parts) {
    return new PortSurvey(parts.target.endpoint())
        .mismatch(parts.client.protocol())
        .map(" "::concat)
        .orElse("");
  }

  private static String lacking(String name, TargetClient.Reply reply, RunParts parts) {
    List<String> cookies = reply.header("Set-Cookie").map(it -> it.split("=", 2)[0]).toList();
    return " with no value where save.%s says%s\nIts headers are %s%s."
        .formatted(
            name,
            shown(TOKEN_LIKE.matcher(reply.body()).replaceAll("[hidden]"), parts),
            String.join(", ", reply.headers().keySet()),
            cookies.isEmpty() ? "" : ", and its cookies " + String.join(", ", cookies));
  }

  private static String advice(TargetClient.Reply reply) {
    return switch (reply.status()) {
      case 401, 403 -> "Check the credentials, and that an earlier step has made the user.";
      case 404 -> "Check the step's path.";
      case 405 -> "Check the step's method, which is POST unless it says another.";
      case 406, 415 -> "Check Content-Type in the step's headers. A body is JSON unless they say.";
      case 301, 302, 303, 307, 308 ->
          "It points to %s, which is not followed. If that means success, add the status to the step's accepted."
              .formatted(destination(reply));
      default -> "Check the step against the log, or list the status under its accepted.";
    };
  }

  /** Where a redirect leads, without the values in its query. */
  private static String destination(TargetClient.Reply reply) {
    return Objects.requireNonNullElse(reply.location(), "nowhere").split("[=#;]", 2)[0];
  }

  private static String shown(String body, RunParts parts) {
    String line = parts.secrets.excerpt(body, REPLY_SHOWN);
    return line.isEmpty() ? "." : ": " + line;
  }

  private String database(SetupStep.Sql step) {
    return step.database() != null ? step.database() : scenario.databases().get(0);
  }
}
