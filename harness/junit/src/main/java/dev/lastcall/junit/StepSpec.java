package dev.lastcall.junit;

import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.SetupStep;
import dev.lastcall.scenario.SetupStep.Request;
import dev.lastcall.scenario.SetupStep.Saved;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * A set-up request. What it saves is a secret, and stands in later texts as {@code ${setup.NAME}}.
 */
public final class StepSpec {
  private final Request request;

  private StepSpec(Request request) {
    this.request = request;
  }

  static StepSpec of(String method, String path) {
    return new StepSpec(Records.blank(Request.class))
        .with(Request::path, path)
        .with(Request::method, method.toUpperCase(Locale.ROOT));
  }

  /** Adds a header, or replaces the one of this name. */
  public StepSpec header(String name, String value) {
    return with(Request::headers, request.asSubmit().withHeaders(Map.of(name, value)).headers());
  }

  /** The body, which is JSON unless a header says. */
  public StepSpec body(String text) {
    return with(Request::body, text);
  }

  /** The statuses that mean success, instead of any 2xx. */
  public StepSpec accepted(int... statuses) {
    return with(Request::accepted, SubmitSpec.setOf(statuses));
  }

  /** How long the reply may take. */
  public StepSpec timeout(Duration timeout) {
    return with(Request::timeout, timeout);
  }

  /** Saves the value at a JSON Pointer in the reply. */
  public StepSpec save(String name, String pointer) {
    return save(name, new Saved(pointer, null, null, null));
  }

  /** Saves a header of the reply. */
  public StepSpec saveHeader(String name, String header) {
    return save(name, new Saved(null, header, null, null));
  }

  /** Saves the value of a cookie that the reply sets. */
  public StepSpec saveCookie(String name, String cookie) {
    return save(name, new Saved(null, null, cookie, null));
  }

  /** Saves the first group of a regular expression on the body, or all that it matches. */
  public StepSpec savePattern(String name, String pattern) {
    return save(name, new Saved(null, null, null, pattern));
  }

  SetupStep build() {
    return request;
  }

  private StepSpec save(String name, Saved where) {
    Map<String, Saved> more = new LinkedHashMap<>(request.save());
    more.put(name, where);
    return with(Request::save, more);
  }

  private <T> StepSpec with(Editable.Component<Request, T> key, T value) {
    return new StepSpec(request.with(key, value));
  }
}
