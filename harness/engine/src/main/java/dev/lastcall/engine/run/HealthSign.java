package dev.lastcall.engine.run;

import dev.lastcall.engine.runtime.HealthCheck;
import dev.lastcall.engine.runtime.TargetProcess;

/** A Compose service's health check has passed. */
record HealthSign(TargetProcess target, HealthCheck check) implements ReadySign {
  @Override
  public boolean shows() throws InterruptedException {
    if (target.exec(check.command(), check.timeout()).orElse(1) == 0) {
      return true;
    }
    Thread.sleep(HealthCheck.BEAT.toMillis());
    return false;
  }

  @Override
  public String whyNot() {
    return "It answers on its port, but its health check did not pass. Mend the healthcheck, or"
        + " state target.ready.";
  }
}
