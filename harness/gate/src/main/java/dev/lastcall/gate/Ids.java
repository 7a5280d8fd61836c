package dev.lastcall.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds tasks' ids in bytes, each of which is a character here. */
final class Ids {
  private static final int KEY = 4;

  private record Form(String bytes, int task, boolean binary) {}

  /** By their last four bytes, in which ids differ most. */
  private final Map<Integer, List<Form>> forms = new HashMap<>();

  /** From lines of a task and its id. */
  Ids(List<String[]> lines) {
    for (String[] line : lines) {
      int task = Integer.parseInt(line[0]);
      String id = line[1];
      add(new Form(id, task, false));
      if (id.matches("\\d{9}")) {
        int number = Integer.parseInt(id);
        addBinary(ByteBuffer.allocate(4).putInt(number).array(), task);
        addBinary(ByteBuffer.allocate(4).putInt(Integer.reverseBytes(number)).array(), task);
      } else if (id.matches("[\\p{XDigit}-]{36}")) {
        addBinary(HexFormat.of().parseHex(id.replace("-", "")), task);
      }
    }
  }

  private void addBinary(byte[] bytes, int task) {
    add(new Form(new String(bytes, ISO_8859_1), task, true));
  }

  private void add(Form form) {
    int key = form.bytes.chars().reduce(0, (last, next) -> last << 8 | next);
    forms.computeIfAbsent(key, any -> new ArrayList<>()).add(form);
  }

  Set<Integer> in(String text, boolean binaryToo) {
    Set<Integer> tasks = new HashSet<>();
    int key = 0;
    for (int end = 1; end <= text.length(); end++) {
      key = key << 8 | text.charAt(end - 1);
      for (Form form : end < KEY ? List.<Form>of() : forms.getOrDefault(key, List.of())) {
        boolean goesOn = end < text.length() && Character.isDigit(text.charAt(end));
        // Only a text id has no fixed length, so only it can be the start of another.
        boolean whole = form.binary ? binaryToo : !goesOn || form.bytes.matches("\\d+|.{36}");
        if (whole && text.startsWith(form.bytes, end - form.bytes.length())) {
          tasks.add(form.task);
        }
      }
    }
    return tasks;
  }
}
