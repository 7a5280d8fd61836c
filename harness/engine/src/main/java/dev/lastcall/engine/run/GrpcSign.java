package dev.lastcall.engine.run;

import dev.lastcall.files.keys.KindModules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The answer of a gRPC server's health service. */
final class GrpcSign implements ReadySign {
  private final RunParts parts;
  private final GrpcHealth health;
  private final Target.Ready ready;
  private volatile @Nullable String lastAnswer;

  GrpcSign(RunParts parts) {
    this.parts = parts;
    health =
        ServiceLoader.load(GrpcHealth.class, GrpcHealth.class.getClassLoader())
            .findFirst()
            .orElseThrow(
                () ->
                    new SetupException(
                        "target.ready asks a gRPC health service. " + KindModules.advice("grpc")));
    Target.Ready stated = parts.scenario.target().ready();
    boolean onTasksPort = parts.target.site().readyPort() == parts.target.site().port();
    boolean tasksUseTls = parts.client.protocol().isTls();
    ready = stated.with(Target.Ready::https, stated.https() || (onTasksPort && tasksUseTls));
  }

  @Override
  public boolean shows() throws InterruptedException {
    try {
      Optional<String> why = health.whyNotReady(parts.target.readyEndpoint(), ready);
      lastAnswer = why.orElse(null);
      return why.isEmpty();
    } catch (IOException notListening) {
      return false;
    }
  }

  @Override
  public String whyNot() {
    String answer = lastAnswer;
    return answer != null ? answer : Readiness.wrongPort(parts, parts.target.site().readyPort());
  }
}
