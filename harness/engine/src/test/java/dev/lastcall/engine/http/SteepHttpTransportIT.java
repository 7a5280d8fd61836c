package dev.lastcall.engine.http;

import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Workload;
import java.util.List;

/** The same answers when the thread that reads also writes. */
class SteepHttpTransportIT extends HttpTransportIT {

  @Override
  Workload planned(Workload sent) {
    return sent.withLoad(List.of(new Phase.Burst(12_000)));
  }
}
