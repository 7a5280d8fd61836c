package dev.lastcall.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the set-up step that logs in, and gives the task's request what it needs to be let in. */
record Login(ApiOperation task, RequestDraft request, Draft draft, String context) {
  private static final Pattern NAMED =
      Pattern.compile("(?i)log[-_]?[io]n|sign[-_]?in|auth|token|session");
  private static final Pattern NOT_A_LOGIN =
      Pattern.compile("(?i)refresh|regist|sign[-_]?up|out\\b|reset|change|revoke|authors?\\b");
  private static final Predicate<String> PASSWORD =
      AppConfig.like("password|passwd|pass|pwd|(client)?secret");
  private static final Predicate<String> USER =
      AppConfig.like("user(name|id)?|login|email|name|clientid|usernameoremail");
  private static final Predicate<String> TOKEN =
      AppConfig.like("x?(access|id|auth|jwt|bearer|api|session)?token|jwt|x?apikey");
  private static final String SAVED = "${setup.token}";

  static boolean is(ApiOperation operation) {
    String words = operation.path() + " " + operation.id();
    return NAMED.matcher(words).find()
        && !NOT_A_LOGIN.matcher(words).find()
        && (fields(operation).anyMatch(PASSWORD)
            || operation.parameters().stream().anyMatch(it -> PASSWORD.test(it.name()))
            || (operation.security().stream().anyMatch(Login::isBasic)
                && operation.replyField(TOKEN).isPresent()));
  }

  /** Tells whether the request is known to need a login. */
  boolean write() {
    Optional<ApiOperation> login =
        task.api().operations().stream()
            .filter(Login::is)
            .max(Comparator.comparing(it -> it.replyField(TOKEN).isPresent()));
    List<JsonNode> schemes = task.security();
    // A file that is made from code often has the login and no scheme.
    if (schemes.isEmpty() && login.isPresent() && task.api().root().findValue("security") == null) {
      schemes = List.of(MissingNode.getInstance());
    }
    for (JsonNode scheme : schemes) {
      boolean key = scheme.path("type").asText().equals("apiKey");
      String in = key ? scheme.path("in").asText() : "header";
      String name = key ? scheme.path("name").asText() : "Authorization";
      String prefix = name.equalsIgnoreCase("Authorization") ? "Bearer " : "";
      if (isBasic(scheme)) {
        request.set(in, name, "Basic " + basic(draft.submit));
      } else if (login.isPresent() && (schemes.size() == 1 || !key)) {
        step(login.get(), in.equals("cookie") ? Optional.of(name) : Optional.empty());
        request.set(in, name, prefix + SAVED);
        login = Optional.empty();
      } else {
        request.set(
            in,
            name,
            prefix
                + request.samples.variable(
                    prefix.isEmpty() ? name.replaceFirst("(?i)^(x-)?api[-_]?", "") : "token"));
      }
    }
    return !schemes.isEmpty();
  }

  private void step(ApiOperation login, Optional<String> cookie) {
    Block todos = draft.setup.later();
    RequestDraft call = new RequestDraft(login);
    if (login.security().stream().anyMatch(Login::isBasic) && fields(login).noneMatch(PASSWORD)) {
      call.set("header", "Authorization", "Basic " + basic(todos));
    } else {
      todos.todo("Export LOGIN_USER and LOGIN_PASSWORD, of a test user that the service knows.");
    }
    // A form for OAuth has fields for both a user and a client.
    Stream.of(Map.entry(USER, "${env:LOGIN_USER}"), Map.entry(PASSWORD, "${env:LOGIN_PASSWORD}"))
        .forEach(
            wanted -> {
              fields(login)
                  .filter(wanted.getKey())
                  .min(Comparator.comparing(name -> name.matches("(?i)client.*")))
                  .ifPresent(name -> call.setField(name, wanted.getValue(), false));
              login.parameters().stream()
                  .filter(it -> wanted.getKey().test(it.name()))
                  .forEach(it -> call.set(it.in(), it.name(), wanted.getValue()));
            });
    if (fields(login).anyMatch("grant_type"::equals)) {
      call.setField(
          "grant_type",
          fields(login).anyMatch("password"::equals) ? "password" : "client_credentials",
          false);
    }
    Block step = draft.setup.item();
    call.write(step, context, "the login in " + login.api().name()).forEach(todos::todo);
    if (login.success().isEmpty()) {
      List<Integer> redirects =
          Documents.fields(login.node().path("responses")).keySet().stream()
              .filter(status -> status.matches("30[1-378]"))
              .map(Integer::valueOf)
              .toList();
      if (!redirects.isEmpty()) {
        step.put("accepted", redirects);
      }
    }
    Optional<Object> found =
        cookie
            .<Object>map(name -> Map.of("cookie", name))
            .or(() -> login.replyField(AppConfig.like("accesstoken")))
            .or(() -> login.replyField(TOKEN))
            .or(
                () ->
                    login
                        .replyHeader(TOKEN.and(RequestDraft::isToken))
                        .map(name -> Map.of("header", name)));
    if (found.isEmpty() && login.replySchema().node().path("type").asText().equals("string")) {
      found = Optional.of(Map.of("pattern", "[^\"\\s]+"));
    } else if (found.isEmpty()) {
      todos.todo(
          "Check where the reply holds the token: a JSON Pointer, {header: NAME} or {cookie:"
              + " NAME}.");
    }
    step.put("save", Map.of("token", found.orElse("/token")));
  }

  private static String basic(Block todos) {
    todos.todo("Export API_BASIC, as `printf USER:PASSWORD | base64` prints it for a test user.");
    return "${env:API_BASIC}";
  }

  private static boolean isBasic(JsonNode scheme) {
    return scheme.path("scheme").asText(scheme.path("type").asText()).equalsIgnoreCase("basic");
  }

  private static Stream<String> fields(ApiOperation operation) {
    return operation.body().stream().flatMap(body -> body.schema().properties().keySet().stream());
  }
}
