package dev.lastcall.cli;

import dev.lastcall.files.read.ScenarioSchema;
import dev.lastcall.files.yaml.YamlText;
import java.nio.file.Path;

/** The text of a first scenario. */
final class Starter {
  private static final String READY =
      "  # ready: /health  # answers 2xx when ready; without it, any HTTP reply counts\n";
  private static final String IMAGE =
      "  port: 8080  # where it listens, inside the container\n" + READY;
  private static final String PLAIN_ENV =
      """
        env:  # rename these to what your service reads, or pass them in args
          PORT: ${port}
          HOST: ${host}
      """;
  private static final String SPRING_ENV =
      """
        env:  # any Spring Boot property can be set here
          SERVER_PORT: ${port}
          SERVER_ADDRESS: ${host}
      """;
  private static final String REST =
      """

      # The request that hands over one task. ${id} is new for each.
      submit:
        path: /jobs
        body: '{"id": "${id}"}'

      # The evidence that a task was done: a log line, or else sql, file, calls or status.
      outcomes:
        log: 'done ${id}'

      load:
        - {rate: 100/s, for: 3s}

      # SIGTERM in the middle of the load, and SIGKILL when the grace is over.
      stop: {at: 2s, grace: 10s}

      # Each promise turns another check on.
      # expect:
      #   capacity: 104  # the most tasks running and waiting at once
      #   drain: 5s      # how long a pool may keep working after intake has closed
      #   interrupt: 1s  # how long a task may take to end after shutdownNow()
      #   errors: {max: 2%, status: [400]}  # Tomcat can answer a stray 400 as it pauses
      """;

  static String forImage(String image) {
    return scenario(YamlText.line("image", image), IMAGE);
  }

  static String forJar(ServiceJar jar, Path folder) {
    String ready = jar.springBoot() && jar.actuator() ? "  ready: /actuator/health\n" : READY;
    return scenario(
        YamlText.line("jar", YamlText.path(jar.file(), folder)),
        ready + (jar.springBoot() ? SPRING_ENV : PLAIN_ENV));
  }

  private static String scenario(String artifact, String settings) {
    String editor = "# yaml-language-server: $schema=" + ScenarioSchema.FILE_NAME;
    return editor + "\ntarget:\n  " + artifact + "\n" + settings + REST;
  }
}
