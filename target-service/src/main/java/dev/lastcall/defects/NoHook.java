package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;

/** There is no shutdown hook, so the JVM halts on the signal with its queue full. */
final class NoHook extends Parts {
  @Override
  protected void onSignal(Runnable shutdown) {}
}
