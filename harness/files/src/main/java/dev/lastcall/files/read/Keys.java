package dev.lastcall.files.read;

import java.util.List;

/** The keys of each map in a scenario file. The JSON Schema has a definition for each. */
enum Keys {
  SCENARIO(
      "name target dependencies submit outcomes load workloads faults stop expect settle linger"
          + " seed"),
  TARGET(
      "jar image dockerfile command folder entrypoint args env port ready java memory cpus probe"
          + " startup"),
  READY("path port headers https redirects"),
  DEPENDENCY("postgres http image"),
  POSTGRES("init image"),
  HTTP("stubs image"),
  IMAGE("name port env args"),
  WORKLOAD("submit outcomes load expect"),
  SUBMIT("method path headers body body-file accepted rejected ids id-from connections timeout"),
  ID_FROM("json"),
  OUTCOMES("sql database file log calls status response states once"),
  ONCE("sql database file log calls"),
  JSON_LOG("id state where"),
  STATES("completed failed handed-back"),
  CALLS("to method path id"),
  STATUS("path json"),
  PHASE("rate to for burst pause arrivals"),
  FAULT(
      "at for target delay status broken share latency jitter bandwidth blackhole reset down"
          + " curve"),
  CURVE("source steps"),
  STEP("after delay status broken share latency jitter bandwidth blackhole reset down"),
  STOP("at when signal grace restart kubernetes container limits traffic"),
  KUBERNETES("pre-stop left-out"),
  PRE_STOP("sleep exec http-get failing"),
  HTTP_GET("path port headers"),
  EXPECT(
      "capacity rejections drain interrupt intake recovery context pool errors duplicates failed"
          + " resets"),
  ERRORS("max status"),
  REJECTIONS("max within");

  private final String names;

  Keys(String names) {
    this.names = names;
  }

  List<String> names() {
    return List.of(names.split(" "));
  }
}
