package dev.lastcall.scenario;

/**
 * Bad input, or a fault in the harness's own world: no verdict on the target. The message is whole,
 * says what to change, and is shown without a stack trace.
 */
public class SetupException extends RuntimeException {
  public SetupException(String message) {
    super(message);
  }

  public SetupException(String message, Throwable cause) {
    super(message, cause);
  }
}
