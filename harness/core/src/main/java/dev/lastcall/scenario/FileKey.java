package dev.lastcall.scenario;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Declares a key of a scenario file, on the record component that holds its value. Reading,
 * writing, the schema, "did you mean" and the range check all follow from it.
 *
 * <p>A component whose type is an interface holds one of several cases. A case is known by its
 * first required key, as in {@code {sql: ..., database: ...}}. If this annotation is on the case's
 * record, its keys stand in a map under that name instead, as in {@code {calls: {to: ...}}}. Errors
 * and the schema list the cases in the order of {@code permits}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@java.lang.annotation.Target({ElementType.RECORD_COMPONENT, ElementType.TYPE})
public @interface FileKey {
  /**
   * The value of {@link #or} for a key with no default, which is required unless nullable or a map.
   */
  String NO_DEFAULT = "\0";

  /** What an editor shows for the key. */
  String value();

  /** The key, if it is not the Java name with hyphens between its words. */
  String name() default "";

  /**
   * What the value is, or each item of a list, if the Java type does not say. A map's texts are
   * literal.
   */
  KeyType as() default KeyType.INFERRED;

  /**
   * The default as a file would spell it. "" stands for empty, zero or the first constant. On a
   * case's record, "true" lets that word stand for the case with all its defaults.
   */
  String or() default NO_DEFAULT;

  /** Whether this key's value alone may stand for the record, as in {@code ready: /health}. */
  boolean shorthand() default false;

  /** Whether the case's keys stand beside the record's own, and not under this key. */
  boolean inline() default false;

  /** The cases that may not stand here. */
  String[] except() default {};

  /** The error for a value that says too little: false, an empty list, or a text for a map. */
  String refusal() default "";
}
