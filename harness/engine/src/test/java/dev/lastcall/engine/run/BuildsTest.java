package dev.lastcall.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.log.Secrets;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.history.Provenance;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildsTest {
  @TempDir Path folder;

  @Test
  void settingsAreStatedAndSecretsAreNot() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.yaml"),
            """
            target:
              image: shop:1
              port: 8080
              memory: 256MB
              args: [--workers=4, --password, hunter2, --api-key=k3y, -Ddb.token=t0k, --salt, s4lt, --fast]
              env:
                POOL: '4'
                STORAGE: ${storage.url}
                TOKEN: ${env:TOKEN}
                DB_PASSWORD: pw
                MQ: amqp://app:s3cr3t@mq
                COPY: hunter2
                SEAL: a1b2c3d4e5f6a1b2c3d4e5f6a1b2
            dependencies: {storage: {http: {}}}
            submit: {path: /jobs, body: '${id}'}
            outcomes: {log: 'done ${id}'}
            load: [{rate: 10/s, for: 2s}]
            stop: {at: 1s, rollout: {to: {env: {POOL: '8', NEW_SECRET: fresh}}}}
            """);
    Scenario scenario = ScenarioReader.read(file);
    Secrets secrets = new Secrets(Map.of("TOKEN", "from-outside")::get);
    secrets.learn(scenario);

    Provenance saved =
        Builds.redacted(Plans.provenance(scenario, "container", Instant.EPOCH, ""), secrets);

    assertThat(saved.build().settings())
        .containsExactly(
            "COPY=[hidden]",
            "DB_PASSWORD=[hidden]",
            "MQ=[hidden]",
            "POOL=4",
            "SEAL=[hidden]",
            "STORAGE=${storage.url}",
            "TOKEN=${env:TOKEN}",
            "arguments: --workers=4 --password [hidden] --api-key=[hidden] -Ddb.token=[hidden]"
                + " --salt [hidden] --fast",
            "memory limit: 256 MiB",
            "new replicas: NEW_SECRET=[hidden]",
            "new replicas: POOL=8",
            "dependency storage: http");
  }
}
