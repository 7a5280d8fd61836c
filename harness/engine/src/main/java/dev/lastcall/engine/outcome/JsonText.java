package dev.lastcall.engine.outcome;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/** Reads a line or a body that may be JSON. */
public final class JsonText {

  static final ObjectMapper JSON = new ObjectMapper();

  private JsonText() {}

  /** The value that the text starts with, or a missing node if it is not JSON. */
  public static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException notJson) {
      return JSON.missingNode();
    }
  }
}
