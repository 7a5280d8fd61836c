package dev.lastcall.cli.init;

import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.files.yaml.YamlText;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Chooses the API and its operation, and writes the requests for them. */
record Submission(Examined service, Starter.Choices choices, Draft draft) {
  private static final int MOST_LISTED = 8;

  /** The result is empty if no operation was found. */
  Optional<TaskRequest.Written> write() {
    Optional<ApiOperation> chosen = api().flatMap(this::operation);
    if (chosen.isEmpty()) {
      if (choices.operation() != null) {
        throw new SetupException("--operation needs one OpenAPI file. Name it with --openapi.");
      }
      draft
          .submit
          .put("path", UrlPaths.join(service.web().context(), "jobs"))
          .put("body", "{\"id\": \"${id}\"}", "${id} is new for each task");
      warnOfSecurity();
      return Optional.empty();
    }
    ApiOperation operation = chosen.get();
    RequestDraft request = new RequestDraft(operation);
    if (!new Login(operation, request, draft, service.web().context()).write()) {
      warnOfSecurity();
    }
    TaskRequest.Written written =
        new TaskRequest(operation, request, draft.submit).write(service.web().context());
    if (!operation.api().unread().isEmpty()) {
      draft.submit.todo(
          "Check the request, since a $ref is remote or leads nowhere: "
              + String.join(", ", operation.api().unread())
              + ".");
    }
    return Optional.of(written);
  }

  private Optional<ApiFile> api() {
    Path named = choices.openApi();
    if (named != null) {
      Path file =
          service.contents().files("/?" + Pattern.quote(named.toString())).stream()
              .filter(it -> !Files.exists(named))
              .findFirst()
              .orElse(named);
      if (!Files.isRegularFile(file)) {
        throw new SetupException(
            "--openapi: "
                + SourceFile.missing(named, "file")
                + " A URL is not fetched: save it first.");
      }
      return Optional.of(new ApiFile(file));
    }
    // Quarkus, for one, writes the same API as JSON and as YAML.
    Map<Set<String>, Path> distinct = new LinkedHashMap<>();
    String problem =
        "No OpenAPI file was found. Write your own path and body, or run init again with --openapi"
            + " FILE.";
    for (Path file : ApiSearch.find(service.contents(), service.deployment().project())) {
      try {
        distinct.putIfAbsent(
            Documents.fields(new ApiFile(file).root().path("paths")).keySet(), file);
      } catch (SetupException e) {
        problem =
            "Write your own path and body, since the OpenAPI file was not read: " + e.getMessage();
      }
    }
    if (distinct.size() == 1) {
      return distinct.values().stream().findFirst().map(ApiFile::new);
    }
    draft.submit.todo(
        distinct.isEmpty()
            ? problem
            : "There are several OpenAPI files. Run init again with --openapi and one of "
                + listed(distinct.values().stream().map(Submission::shown).toList())
                + ".");
    return Optional.empty();
  }

  private Optional<ApiOperation> operation(ApiFile api) {
    String wanted = choices.operation();
    if (wanted != null) {
      List<ApiOperation> all = api.operations();
      Optional<ApiOperation> named =
          all.stream()
              .filter(
                  it ->
                      wanted.equalsIgnoreCase(it.title())
                          || wanted.equals(it.id())
                          || wanted.equals(it.path()))
              .findFirst();
      if (named.isEmpty()) {
        throw new SetupException(
            "--operation: "
                + api.name()
                + " has no "
                + Spelling.quote(wanted)
                + ". "
                + Spelling.advice(wanted, all.stream().map(ApiOperation::title).toList()));
      }
      return named;
    }
    List<ApiOperation> candidates = TaskRequest.candidates(api);
    if (candidates.isEmpty()) {
      draft.submit.todo(
          api.name()
              + " has no POST or PUT for a task. Write your own path and body, or run init again"
              + " with --operation.");
    } else if (candidates.size() > 1) {
      String others =
          "--operation chooses another: "
              + listed(candidates.stream().skip(1).map(ApiOperation::title).toList())
              + ".";
      if (TaskRequest.unlikeliness(candidates.get(0))
          == TaskRequest.unlikeliness(candidates.get(1))) {
        draft.submit.todo("Check that this is the request to test. " + others);
      } else {
        draft.submit.note(others);
      }
    }
    return candidates.stream().findFirst();
  }

  private void warnOfSecurity() {
    if (service
        .contents()
        .has(
            "spring-security-web|quarkus-(oidc|smallrye-jwt|security-jpa)|micronaut-security|dropwizard-auth",
            "org/springframework/security/web|io/micronaut/security|io/dropwizard/auth")) {
      draft.submit.todo(
          "It has a security library. If the request needs a login, add a setup step and a"
              + " header.");
    }
  }

  /** As --openapi takes it: an entry of the jar, or a path on disk. */
  private static String shown(Path file) {
    return file.getFileSystem().equals(java.nio.file.FileSystems.getDefault())
        ? YamlText.path(file, Path.of("").toAbsolutePath())
        : file.toString().substring(1);
  }

  private static String listed(List<String> names) {
    String more =
        names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "";
    return names.stream().limit(MOST_LISTED).collect(Collectors.joining(", ")) + more;
  }
}
