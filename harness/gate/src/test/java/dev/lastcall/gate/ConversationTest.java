package dev.lastcall.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversationTest {
  private static final String IDLE = "Z\0\0\0\5I";
  private static final String OPEN = "Z\0\0\0\5T";
  private final Ledger ledger = new Ledger();

  ConversationTest() {
    ledger.know(
        new Ids(
            List.of(
                new String[] {"0", "b1c2-1"},
                new String[] {"9", "b1c2-10"},
                new String[] {"3", "168496141"},
                new String[] {"4", "61626364-6566-6768-696a-6b6c6d6e6f70"})));
  }

  /** Turns that begin with "<" are the dependency's. Returns the steps that named a task. */
  private List<String> steps(Protocol protocol, String... turns) throws InterruptedException {
    Conversation talk = new Conversation("db", protocol, ledger);
    for (String turn : turns) {
      if (turn.startsWith("<")) {
        talk.reply(turn.substring(1).getBytes(ISO_8859_1));
      } else {
        talk.call(turn.getBytes(ISO_8859_1));
      }
    }
    return ledger
        .drain()
        .lines()
        .filter(it -> !it.endsWith("-1") || it.contains("ack"))
        .map(it -> it.substring(3).replace('\t', ' '))
        .toList();
  }

  @Test
  void anIdIsNotTakenForOneThatItBegins() throws InterruptedException {
    assertThat(steps(Protocol.PLAIN, "GET /b1c2-10 HTTP/1.1", "<200"))
        .containsExactly("call 9", "reply 9");
  }

  @Test
  void aCallInSeveralReadsIsOneStepEvenIfTheySplitItsId() throws InterruptedException {
    assertThat(
            steps(
                Protocol.PLAIN, "POST / HTTP/1.1", "{b1c", "2-1}", "b1c2-1 ", "<20", "<0 b1c2-1 "))
        .containsExactly("call 0", "reply 0");
  }

  @Test
  void aTransactionsLaterStatementsAreItsTasksAndTheNextOneIsNot() throws InterruptedException {
    assertThat(
            steps(
                Protocol.POSTGRES,
                "insert b1c2-1;",
                "<" + OPEN,
                "commit",
                "<" + IDLE,
                "select 1",
                "<" + IDLE))
        .containsExactly("call 0", "reply 0", "call 0", "reply 0");
  }

  @Test
  void mysqlsStatusTellsOfItsTransaction() throws InterruptedException {
    String open = "<\7\0\0\1\0\1\0\1\0\0\0";
    String closed = "<\7\0\0\1\0\0\0\2\0\0\0";
    assertThat(steps(Protocol.MYSQL, "update b1c2-1;", open, "commit", closed, "select 1", closed))
        .containsExactly("call 0", "reply 0", "call 0", "reply 0");
  }

  @Test
  void aPollThatClaimsATaskIsOnlyItsReply() throws InterruptedException {
    assertThat(steps(Protocol.POSTGRES, "select next", "<b1c2-1 " + IDLE))
        .containsExactly("reply 0");
  }

  @Test
  void aDatabasesBinaryParametersNameTasksAndOtherBytesDoNot() throws InterruptedException {
    assertThat(steps(Protocol.POSTGRES, "\n\13\f\r", "<", "abcdefghijklmnop"))
        .containsExactly("call 3", "reply 3", "call 4");
    assertThat(steps(Protocol.PLAIN, "\n\13\f\r")).isEmpty();
    assertThat(steps(Protocol.POSTGRES, "\27\3\3\n\13\f\r")).isEmpty();
  }

  @Test
  void acknowledgementsAreKnownByTheirFrames() throws InterruptedException {
    assertThat(steps(Protocol.KAFKA, "\0\0\0x\0\10\0\11", "<", "\0\0\0x\0\f\0\4"))
        .containsExactly("ack -1");
    assertThat(steps(Protocol.RABBITMQ, "\1\0\1\0\0\0\r\0<\0P")).containsExactly("ack -1");
  }

  @ParameterizedTest
  @CsvSource({
    "PLAIN, POST /v2/orders/b1c2-1/pay?key=secret HTTP/1.1, POST /v2/orders/*/pay",
    "POSTGRES, Q...INSERT  INTO orders values ('secret'), INSERT INTO orders",
    "MYSQL, ...select secret from keys, select",
    "PLAIN, AUTH secret, ''"
  })
  void aLabelHoldsNoValue(Protocol protocol, String call, String label) {
    assertThat(protocol.label(call)).isEqualTo(label);
  }
}
