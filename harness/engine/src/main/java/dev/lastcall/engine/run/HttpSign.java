package dev.lastcall.engine.run;

import dev.lastcall.engine.http.PortSurvey;
import java.io.IOException;
import java.net.ConnectException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/** A reply to a request. */
final class HttpSign implements ReadySign {
  private final RunParts parts;
  private final ReadyRequest request;
  private volatile int lastStatus;

  /** Whether the last request may have met a server of another protocol. */
  private volatile boolean suspicious;

  HttpSign(RunParts parts) {
    this.parts = parts;
    boolean onTasksPort = parts.target.site().readyPort() == parts.target.site().port();
    request = new ReadyRequest(parts.client, parts.scenario.target().ready(), onTasksPort);
  }

  @Override
  public boolean shows() throws InterruptedException {
    try {
      lastStatus = request.send(parts.target.readyEndpoint());
      // Servers answer 400 to plain HTTP on a TLS port, and gRPC answers 415.
      suspicious = lastStatus == 400 || lastStatus == 415;
      return request.meansReady(lastStatus);
    } catch (IOException noReply) {
      suspicious =
          !(noReply.getCause() instanceof ExecutionException failed
              && failed.getCause() instanceof ConnectException);
      return false;
    }
  }

  @Override
  public Optional<String> whyNever() {
    if (!suspicious || !request.asTasks()) {
      return Optional.empty();
    }
    if (lastStatus == 415 && parts.client.protocol().isHttp2()) {
      return Optional.of("GET %s was answered 415. %s".formatted(request.path(), PortSurvey.GRPC));
    }
    return new PortSurvey(parts.target.endpoint()).mismatch(parts.client.protocol());
  }

  @Override
  public String whyNot() {
    if (lastStatus != 0) {
      return "GET %s was answered %s. Set target.ready to a path that answers 2xx."
          .formatted(request.path(), lastStatus);
    }
    return Readiness.wrongPort(parts, parts.target.site().readyPort())
        + (request.ready().https()
            ? " It was asked over HTTPS: if it speaks plain HTTP here, state target.ready."
            : "");
  }
}
