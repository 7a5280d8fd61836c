package com.example.invoices;

import io.quarkus.logging.Log;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;

/** Stands for a data source or a client, which Quarkus closes as it stops. */
@Singleton
class Archive {
  private volatile boolean closed;

  void store(String id) {
    if (closed) {
      throw new IllegalStateException("the archive is closed");
    }
    Log.infof("stored %s", id);
  }

  @PreDestroy
  void close() {
    closed = true;
  }
}
