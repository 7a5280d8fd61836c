package dev.lastcall.scenario;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Something that is done once the target is ready, before the trial task. */
public sealed interface SetupStep permits SetupStep.Sql, SetupStep.Request {
  /** What stands before a saved value's name in its placeholder. */
  String PREFIX = "setup.";

  /** Runs on a database that the target has had time to migrate. */
  record Sql(
      @FileKey(name = "sql", value = "An SQL file, or a folder of them.") Path scripts,
      @FileKey("The dependency to run it on, if there are several databases.")
          @Nullable String database)
      implements SetupStep {}

  /** A request to the target, whose reply may give values. */
  record Request(
      @FileKey(value = "The path and query of a request.", as = KeyType.URL_PATH) String path,
      @FileKey(value = "The request's method.", as = KeyType.METHOD, or = "POST") String method,
      @FileKey("Request headers.") Map<String, String> headers,
      @FileKey(value = "The body, as quoted text.", as = KeyType.LITERAL) @Nullable String body,
      @FileKey(
              value = "Statuses that mean success. Default: any 2xx.",
              as = KeyType.STATUS,
              or = "",
              refusal = "lists no status. Leave it out to accept any 2xx.")
          Set<Integer> accepted,
      @FileKey("Values to take from the reply, each as ${setup.NAME}.") Map<String, Saved> save,
      @FileKey(value = "How long the reply may take.", as = KeyType.LENGTH, or = "30s")
          Duration timeout)
      implements SetupStep, Editable<Request> {

    public Request {
      headers = Collections.unmodifiableMap(new LinkedHashMap<>(headers));
      accepted = Collections.unmodifiableSet(new TreeSet<>(accepted));
      save = Collections.unmodifiableMap(new LinkedHashMap<>(save));
    }

    /** The same request as a task's, by whose rules it is checked and filled in. */
    public Submit.Http asSubmit() {
      return Submit.Http.to(path)
          .with(Submit.Http::method, method)
          .with(Submit.Http::headers, headers)
          .with(Submit.Http::body, body);
    }
  }

  /** Where a reply holds a value. Exactly one component is set. */
  record Saved(
      @FileKey(value = "A JSON Pointer into the body, such as /access_token.", shorthand = true)
          @Nullable String json,
      @FileKey("The name of a header.") @Nullable String header,
      @FileKey("The name of a cookie that the reply sets.") @Nullable String cookie,
      @FileKey(
              value = "A regular expression on the body: its first group, or all that it matches.",
              as = KeyType.LITERAL)
          @Nullable String pattern) {}
}
