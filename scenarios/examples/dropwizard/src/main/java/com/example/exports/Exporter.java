package com.example.exports;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;

/** Uploads an export and records how that went. */
class Exporter {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI storage;
  private final Jdbi database;

  Exporter(URI storage, Jdbi database) {
    this.storage = storage;
    this.database = database;
  }

  void export(UUID id, String report) {
    String state = upload(id, report) ? "uploaded" : "error";
    database.useHandle(
        handle ->
            handle.execute(
                "insert into exports (id, report, state) values (?, ?, ?)", id, report, state));
  }

  private boolean upload(UUID id, String report) {
    HttpRequest request =
        HttpRequest.newBuilder(storage.resolve("/files/" + id))
            .timeout(Duration.ofSeconds(2))
            .PUT(HttpRequest.BodyPublishers.ofString(report))
            .build();
    try {
      return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() / 100 == 2;
    } catch (IOException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
