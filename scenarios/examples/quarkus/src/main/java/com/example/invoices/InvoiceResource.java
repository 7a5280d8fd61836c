package com.example.invoices;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.RejectedExecutionException;

@Path("/invoices/{id}")
public class InvoiceResource {
  private final Renderer renderer;

  InvoiceResource(Renderer renderer) {
    this.renderer = renderer;
  }

  @POST
  public Response submit(String id) {
    try {
      renderer.submit(id);
      return Response.accepted().build();
    } catch (RejectedExecutionException fullOrStopping) {
      return Response.status(Response.Status.SERVICE_UNAVAILABLE).build();
    }
  }
}
