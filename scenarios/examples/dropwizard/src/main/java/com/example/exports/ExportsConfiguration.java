package com.example.exports;

import io.dropwizard.core.Configuration;
import io.dropwizard.db.DataSourceFactory;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import java.net.URI;

public class ExportsConfiguration extends Configuration {
  @NotEmpty public String token;
  @NotNull public URI storage;
  @Valid @NotNull public DataSourceFactory database;

  /** Unbounded unless it is set, as Dropwizard's own queue is. */
  @Min(1)
  public int queueSize = Integer.MAX_VALUE;
}
