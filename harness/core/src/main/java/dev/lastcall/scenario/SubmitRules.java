package dev.lastcall.scenario;

/** Rules for the request that hands over a task. */
final class SubmitRules {
  static void require(Key key, Submit.Http submit, Workload workload) {
    HttpRules.requireHeaders(key.then("headers"), submit.headers());

    statuses(key, submit);
    requireTie(key, workload, "the path, a header or the body");
  }

  /** Refuses a task that nothing ties to its outcome. Its id may stand in the given places. */
  static void requireTie(Key key, Workload workload, String places) {
    Submit submit = workload.submit();
    if (submit.assignedId() instanceof Submit.AssignedId.Json json) {
      HttpRules.requirePointer(key.then("id-from", "json"), json.pointer());
    }
    String context = workload.expect().context();
    for (var header : submit.headers().entrySet()) {
      if (header.getKey().equalsIgnoreCase(context)
          && !Placeholders.names(header.getValue()).contains("id")) {
        throw key.then("headers", header.getKey())
            .broken("needs ${id}, or expect.context cannot tell one task's value from another's.");
      }
    }
    // The context header, if there is one, carries the id too.
    key.require(
        context != null
            || workload.outcomes().source() instanceof Outcomes.Response
            || submit.assignedId() != null
            || sendsId(submit),
        "nothing ties a task to its outcome. Put ${id} in "
            + places
            + ", or set id-from if the service assigns ids.");
  }

  static void requireOneKindOfPort(Key key, Submit submit, Scenario scenario) {
    key.require(
        submit.tls() == Submit.Protocol.of(scenario).isTls(),
        "all workloads go to one port, so all use TLS or none does.");
  }

  static void requireData(Key key, Workload workload, Scenario scenario) {
    if (workload.submit().data() != null) {
      key.require(
          !scenario.dependencies().containsKey("data"),
          "${data.NAME} would also mean the dependency \"data\". Rename that.");
    }
  }

  private static void statuses(Key key, Submit.Http submit) {
    for (int status : submit.rejected()) {
      key.then("accepted")
          .require(
              !submit.accepted().contains(status),
              status + " is both accepted and rejected. List it under only one.");
      key.then("rejected")
          .require(
              !submit.accepted().isEmpty() || status >= 300,
              status
                  + " is both accepted and rejected, as any 2xx is accepted unless accepted lists"
                  + " the statuses.");
    }
  }

  static boolean sendsId(Submit submit) {
    return submit.texts().stream().anyMatch(text -> Placeholders.names(text).contains("id"));
  }
}
