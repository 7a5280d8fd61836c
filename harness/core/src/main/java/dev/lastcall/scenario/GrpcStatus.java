package dev.lastcall.scenario;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** How a gRPC call ends. The order is that of gRPC's own codes. */
public enum GrpcStatus {
  /** It succeeded. */
  OK,
  /** It was cancelled. */
  CANCELLED,
  /** It failed with no other status, as when a handler throws. */
  UNKNOWN,
  /** Its message is wrong. */
  INVALID_ARGUMENT,
  /** Its time ran out. */
  DEADLINE_EXCEEDED,
  /** What it names is not there. */
  NOT_FOUND,
  /** What it would create is there. */
  ALREADY_EXISTS,
  /** The caller may not do that. */
  PERMISSION_DENIED,
  /** The server has no room. */
  RESOURCE_EXHAUSTED,
  /** The server is in no state to do that. */
  FAILED_PRECONDITION,
  /** It met a conflict. */
  ABORTED,
  /** It went past a valid range. */
  OUT_OF_RANGE,
  /** The server has no such method. */
  UNIMPLEMENTED,
  /** The server is at fault. */
  INTERNAL,
  /** The server cannot take it now. */
  UNAVAILABLE,
  /** Data was lost. */
  DATA_LOSS,
  /** The caller is not known. */
  UNAUTHENTICATED;

  private static final int FIRST_NUMBER = 1000;
  private static final List<GrpcStatus> ALL = List.of(values());

  /** What stands for it in a task and in {@code expect.errors}, where 0 means no reply. */
  public int number() {
    return FIRST_NUMBER + ALL.indexOf(this);
  }

  /** The status that has this {@link #number}, if one has. */
  public static Optional<GrpcStatus> numbered(int number) {
    int code = number - FIRST_NUMBER;
    return code >= 0 && code < ALL.size() ? Optional.of(ALL.get(code)) : Optional.empty();
  }

  static GrpcStatus read(String text) {
    String name = text.toUpperCase(Locale.ROOT).replace('-', '_');
    if (!names().contains(name)) {
      throw new SetupException(
          Spelling.quote(text)
              + " is not the name of a gRPC status. "
              + Spelling.advice(name, names()));
    }
    return valueOf(name);
  }

  /** The number of an HTTP status, or that of a gRPC status which is given by its name. */
  static int readAny(String text) {
    return text.matches("[A-Za-z_-]+") ? read(text).number() : Units.integer(text);
  }

  static String writeAny(int number) {
    return numbered(number).map(GrpcStatus::name).orElse(Integer.toString(number));
  }

  static List<String> names() {
    return Stream.of(values()).map(GrpcStatus::name).toList();
  }
}
