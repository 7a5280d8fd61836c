package dev.lastcall.engine.outcome;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ids that the server gives are matched exactly, and never by a field's name. */
class ServerIdsTest {

  private static List<String> inLog(String pattern, String line) {
    List<String> ids = new ArrayList<>();
    new LinePattern(pattern, name -> "", true).find(line, 0, match -> ids.addAll(match.ids()));
    return ids;
  }

  @ParameterizedTest
  @ValueSource(strings = {"V1StGXR8_Z5jdHi6B-myT_", "-abc-", "a.b:c/7", "dGFzaw+/Aw==", "7"})
  void aLogMayHoldAnIdWithAnyMarks(String id) {
    assertThat(inLog("done ${id} ok", "12:00 done " + id + " ok")).containsExactly(id);
    assertThat(inLog("done ${id}", "done " + id + ", in 3 ms")).contains(id);
    assertThat(inLog("${id} done", "[job=" + id + " done]")).contains(id);
    assertThat(inLog("\"job\":\"${id}\"", "{\"job\":\"" + id + "\",\"ms\":\"3\"}"))
        .containsExactly(id);
  }

  @Test
  void partOfAWordIsNoId() {
    assertThat(inLog("done ${id}", "done 17-thumb")).containsExactly("17-thumb");
  }
}
