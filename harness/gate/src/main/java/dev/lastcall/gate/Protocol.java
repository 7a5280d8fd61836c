package dev.lastcall.gate;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The little that the gate reads of what passes. Each byte is a character here. */
enum Protocol {
  POSTGRES,
  MYSQL,
  KAFKA,
  RABBITMQ,
  /** HTTP, or anything else that takes turns. */
  PLAIN;

  private static final Pattern REQUEST = Pattern.compile("([A-Z]{3,7}) (/[!-~&&[^?;]]{0,80})");
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?i)(insert\\s+into|delete\\s+from|merge\\s+into|update)\\s+[\\w.\"`]{1,60}|select(?=\\s)|commit|rollback");

  /** ReadyForQuery, inside a transaction. */
  private static final String POSTGRES_IN_TRANSACTION = "Z\0\0\0\5T";

  /** A method frame's size, and the class and method of basic.ack. */
  private static final String AMQP_ACK = "\0\0\0\r\0<\0P";

  /** OffsetCommit, TxnOffsetCommit and ShareAcknowledge. */
  private static final Set<Integer> KAFKA_ACKS = Set.of(8, 28, 79);

  private static final int MYSQL_HEADER = 4;

  /** For a dependency's kind, or its SQL product. */
  static Protocol named(String kind) {
    return switch (kind) {
      case "postgres" -> POSTGRES;
      case "mysql", "mariadb" -> MYSQL;
      case "kafka" -> KAFKA;
      case "rabbitmq" -> RABBITMQ;
      default -> PLAIN;
    };
  }

  /** Whether they begin a TLS record of data, in which an id could only be chance. */
  static boolean isEncrypted(String bytes) {
    return bytes.startsWith("\27\3\3");
  }

  boolean sendsBinaryIds() {
    return this == POSTGRES || this == MYSQL;
  }

  /** A call's first words, without any value, or nothing. */
  String label(String call) {
    if (sendsBinaryIds()) {
      Matcher statement = STATEMENT.matcher(call);
      return statement.find() ? statement.group().replaceAll("\\s+", " ") : "";
    }
    Matcher request = REQUEST.matcher(call);
    return request.lookingAt()
        ? request.group(1)
            + " "
            + request.group(2).replaceAll("(?<=/)(?!v\\d+(/|$))[^/]*\\d[^/]*", "*")
        : "";
  }

  boolean acknowledges(String call) {
    if (this == KAFKA) {
      return call.length() > 5
          && call.charAt(0) == 0
          && call.charAt(4) == 0
          && KAFKA_ACKS.contains((int) call.charAt(5));
    }
    return this == RABBITMQ && call.contains(AMQP_ACK);
  }

  boolean leavesTransactionOpen(String reply) {
    return this == POSTGRES
        ? reply.endsWith(POSTGRES_IN_TRANSACTION)
        : this == MYSQL && mysqlInTransaction(reply);
  }

  /** The last packet is an OK or an EOF, and the lowest bit of its status tells. */
  private static boolean mysqlInTransaction(String reply) {
    int last = -1;
    int next = 0;
    while (next + MYSQL_HEADER < reply.length()) {
      last = next + MYSQL_HEADER;
      next =
          last + (reply.charAt(next) | reply.charAt(next + 1) << 8 | reply.charAt(next + 2) << 16);
    }
    if (last < 0
        || next != reply.length()
        || (reply.charAt(last) != 0 && reply.charAt(last) != 0xfe)) {
      return false;
    }
    boolean eof = reply.length() - last == 5;
    int status = eof ? last + 3 : afterNumber(reply, afterNumber(reply, last + 1));
    return status < reply.length() && (reply.charAt(status) & 1) != 0;
  }

  private static int afterNumber(String packet, int at) {
    return at
        + switch (at < packet.length() ? packet.charAt(at) : 0) {
          case 0xfc -> 3;
          case 0xfd -> 4;
          case 0xfe -> 9;
          default -> 1;
        };
  }
}
