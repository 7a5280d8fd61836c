package dev.lastcall.scenario;

/**
 * Bad input, or a fault in the harness's own world: no verdict on the target. The message is whole,
 * says what to change, and is shown without a stack trace.
 */
public class SetupException extends RuntimeException {
  /** With a message that is shown as it is. */
  public SetupException(String message) {
    super(message);
  }

  /** With a message that is shown as it is, and a cause that is not. */
  public SetupException(String message, Throwable cause) {
    super(message, cause);
  }
}
