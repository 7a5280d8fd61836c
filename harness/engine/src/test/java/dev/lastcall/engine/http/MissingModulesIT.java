package dev.lastcall.engine.http;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.WebSocket;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** On the engine's own jar, which is what a JUnit user has. */
class MissingModulesIT {
  @Test
  void theErrorNamesTheModuleToAdd() {
    Map.<String, Submit>of(
            "http2", Submit.Http.to("/").with(Submit.Http::protocol, Submit.Protocol.H2C),
            "websocket", WebSocket.at("/"))
        .forEach(
            (module, submit) ->
                assertThatThrownBy(() -> TransportKind.of(submit).require(Loads.of(submit)))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("add the dependency dev.lastcall:lastcall-" + module));
  }
}
