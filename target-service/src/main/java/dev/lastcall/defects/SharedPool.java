package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** Both workloads use one pool, so the slow one crowds out the fast one. */
final class SharedPool extends Parts {
  private @Nullable ExecutorService shared;

  @Override
  protected ExecutorService pool(Settings.Workload workload) {
    if (shared == null) {
      shared = super.pool(workload);
    }
    return shared;
  }
}
