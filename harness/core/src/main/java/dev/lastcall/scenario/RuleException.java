package dev.lastcall.scenario;

/** A scenario breaks a rule at one key. */
public final class RuleException extends SetupException {
  private final transient Key key;

  RuleException(Key key, String problem) {
    super(key + ": " + problem);
    this.key = key;
  }

  public Key key() {
    return key;
  }
}
