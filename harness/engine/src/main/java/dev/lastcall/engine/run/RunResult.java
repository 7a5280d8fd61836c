package dev.lastcall.engine.run;

import dev.lastcall.history.History;
import dev.lastcall.verdict.Judgement;
import java.nio.file.Path;

/** A finished run: its evidence, the judgement on it, and the folder with its reports. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's @hidden.
public record RunResult(History history, Judgement judgement, Path folder) {
  /**
   * @hidden A history changes shape between releases, so what exposes it is not API.
   */
  public RunResult {}

  /**
   * @hidden
   */
  @Override
  public History history() {
    return history;
  }
}
