package dev.lastcall.runtime.container;

import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The end of a target whose output has closed. The run goes on while the engine catches up. */
record PendingEnd(CompletableFuture<TargetProcess.Ended> end) implements TargetProcess.Ended {

  static PendingEnd of(ManagedContainer target, CompletableFuture<EngineClock> clock) {
    // The output stays open until the exit, so a long wait means that some of it is lost.
    return new PendingEnd(
        Waiting.inBackground("exit", () -> target.awaitExit(ManagedContainer.OUTPUT))
            .thenCombine(clock, PendingEnd::read));
  }

  private static TargetProcess.Ended read(ContainerState state, EngineClock clock) {
    return new TargetProcess.KnownEnd(
        Math.min(clock.nanoTime(state.getFinishedAt()), System.nanoTime()),
        state.getExitCodeLong().intValue(),
        Boolean.TRUE.equals(state.getOOMKilled()));
  }

  @Override
  public long nanoTime() {
    return known().nanoTime();
  }

  @Override
  public int code() {
    return known().code();
  }

  @Override
  public boolean oomKilled() {
    return known().oomKilled();
  }

  private TargetProcess.Ended known() {
    try {
      // Not to be interrupted: a run that Ctrl-C ends must still save this exit.
      return end.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof SetupException setup ? setup : e;
    }
  }
}
