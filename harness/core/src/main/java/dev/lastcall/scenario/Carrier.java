package dev.lastcall.scenario;

/** What carries a task to the target. */
public enum Carrier {
  HTTP,
  HTTP2,
  WEBSOCKET,
  GRPC,
  KAFKA,
  RABBITMQ;

  /** Whether a broker answers the task, and keeps it until the target acknowledges it. */
  public boolean isBroker() {
    return this == KAFKA || this == RABBITMQ;
  }

  /** A task's status as users of this protocol write it. */
  public String status(int status) {
    return this == GRPC ? GrpcStatus.writeAny(status) : Integer.toString(status);
  }

  /** The usual status for "not now". */
  public String notNow() {
    return this == GRPC ? GrpcStatus.UNAVAILABLE.name() : "503";
  }
}
