package dev.lastcall.probe.weave;

import dev.lastcall.probe.watch.Signal;

/**
 * A place in a method that fires a signal.
 *
 * @param method the method's name and the start of its descriptor, after "static " if it is
 * @param callee the name of the called method, for a place beside a call
 * @param value the argument's slot, {@link SiteTable#longAt}, {@link #NOTHING} or {@link #TOP}
 * @param need sites with the same need stand in for each other; one with none may be missing
 */
record Site(String method, Place place, String callee, int value, Signal signal, String need) {
  static final int NOTHING = -1;

  /** The reference on top of the stack: a call's last operand, or a result. */
  static final int TOP = -2;

  static final int FIRST_LONG = 256;

  enum Place {
    ENTRY,
    RETURN,
    RETURN_TRUE,
    RETURN_FALSE,
    /** A return or a throw. The value is what was thrown, or null. */
    EXIT,
    BEFORE_CALL,
    AFTER_CALL
  }

  /** The same site, as one of several of which each release has at least one. */
  Site oneOf(String group) {
    return new Site(method, place, callee, value, signal, group);
  }

  /** The same site, which some releases lack. */
  Site optional() {
    return oneOf("");
  }
}
