package com.example.exports;

import io.dropwizard.configuration.EnvironmentVariableSubstitutor;
import io.dropwizard.configuration.ResourceConfigurationSourceProvider;
import io.dropwizard.configuration.SubstitutingSourceProvider;
import io.dropwizard.core.Application;
import io.dropwizard.core.setup.Bootstrap;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.jdbi3.JdbiFactory;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import org.jdbi.v3.core.Jdbi;

public class ExportsApplication extends Application<ExportsConfiguration> {
  public static void main(String[] args) throws Exception {
    new ExportsApplication().run(args);
  }

  @Override
  public void initialize(Bootstrap<ExportsConfiguration> bootstrap) {
    bootstrap.setConfigurationSourceProvider(
        new SubstitutingSourceProvider(
            new ResourceConfigurationSourceProvider(), new EnvironmentVariableSubstitutor()));
  }

  @Override
  public void run(ExportsConfiguration config, Environment environment) {
    // Managed objects stop in reverse order, so the database outlives the workers.
    Jdbi database = new JdbiFactory().build(environment, config.database, "exports");
    ExecutorService workers =
        environment
            .lifecycle()
            .executorService("export-%d")
            .minThreads(4)
            .maxThreads(4)
            .workQueue(new LinkedBlockingQueue<>(config.queueSize))
            .build();
    Exporter exporter = new Exporter(config.storage, database);
    environment.jersey().register(new ExportsResource(config.token, workers, exporter));
  }
}
