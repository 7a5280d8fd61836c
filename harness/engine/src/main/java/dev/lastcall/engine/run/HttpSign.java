package dev.lastcall.engine.run;

import java.io.IOException;

/** A reply to a request. */
final class HttpSign implements ReadySign {
  private final RunParts parts;
  private final ReadyRequest request;
  private volatile int lastStatus;

  HttpSign(RunParts parts) {
    this.parts = parts;
    request = new ReadyRequest(parts.client, parts.scenario.target().ready());
  }

  @Override
  public boolean shows() throws InterruptedException {
    try {
      lastStatus = request.send(parts.target.readyEndpoint());
      return request.meansReady(lastStatus);
    } catch (IOException notListening) {
      return false;
    }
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
