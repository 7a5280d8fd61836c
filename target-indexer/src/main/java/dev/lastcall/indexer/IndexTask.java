package dev.lastcall.indexer;

/** What the pool runs. A task either does its work and answers its sender, or is given back. */
public final class IndexTask implements Runnable {
  /** The work, and then the answer. */
  public interface Steps {
    void run() throws InterruptedException;
  }

  private final Steps steps;
  private final Runnable giveBack;

  public IndexTask(Steps steps, Runnable giveBack) {
    this.steps = steps;
    this.giveBack = giveBack;
  }

  /** A message's task. The broker delivers it again unless it is answered. */
  public IndexTask(Steps steps) {
    this(steps, () -> {});
  }

  @Override
  public void run() {
    try {
      steps.run();
    } catch (InterruptedException e) {
      giveBack();
      Thread.currentThread().interrupt();
    }
  }

  /** Tells the sender that this process will not finish the task. */
  void giveBack() {
    giveBack.run();
  }
}
