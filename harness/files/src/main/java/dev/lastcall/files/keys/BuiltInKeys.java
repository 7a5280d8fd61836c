package dev.lastcall.files.keys;

import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.WebSocket;
import java.util.List;

/** The transport and the outcome sources that come with Lastcall. */
public final class BuiltInKeys implements KindKeys {
  @Override
  public List<Class<? extends Record>> kinds() {
    return List.of(
        Submit.Http.class,
        WebSocket.class,
        Outcomes.Sql.class,
        Outcomes.File.class,
        Outcomes.Log.class,
        Outcomes.JsonLog.class,
        Outcomes.Calls.class,
        Outcomes.Messages.class,
        Outcomes.Status.class,
        Outcomes.Response.class);
  }
}
