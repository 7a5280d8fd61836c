package com.example.exports;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.security.MessageDigest;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

@Path("/exports")
public class ExportsResource {
  public record Order(@NotEmpty String report) {}

  private final byte[] credentials;
  private final Executor workers;
  private final Exporter exporter;

  ExportsResource(String token, Executor workers, Exporter exporter) {
    this.credentials = ("Bearer " + token).getBytes(UTF_8);
    this.workers = workers;
    this.exporter = exporter;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public Response order(
      @HeaderParam("Authorization") @DefaultValue("") String authorization,
      @NotNull @Valid Order order) {
    if (!MessageDigest.isEqual(credentials, authorization.getBytes(UTF_8))) {
      return Response.status(Response.Status.UNAUTHORIZED).build();
    }
    UUID id = UUID.randomUUID();
    try {
      workers.execute(() -> exporter.export(id, order.report()));
    } catch (RejectedExecutionException full) {
      return Response.status(Response.Status.TOO_MANY_REQUESTS).build();
    }
    return Response.accepted().location(URI.create("exports/" + id)).build();
  }
}
