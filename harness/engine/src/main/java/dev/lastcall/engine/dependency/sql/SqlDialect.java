package dev.lastcall.engine.dependency.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** How one product's scripts are read and run. */
public interface SqlDialect {
  /** A server's complaint, and how many lines into its statement it points. */
  record Complaint(String message, long linesIn) {}

  /** Its names in Liquibase's {@code dbms} and in Spring's {@code schema-NAME.sql}, best first. */
  List<String> platforms();

  default String decode(byte[] file) throws CharacterCodingException {
    return UTF_8.newDecoder().decode(ByteBuffer.wrap(file)).toString();
  }

  /** Cuts a script where the product's own client would, and refuses that client's commands. */
  List<Piece> split(Path file, String text);

  /**
   * Cuts the body of a Liquibase changeset.
   *
   * @param parts what stands between its own delimiters, with every line end
   * @param atSemicolons whether Liquibase would also cut it at each semicolon
   */
  List<Piece> splitChangeSet(List<String> parts, boolean atSemicolons);

  /** A query that gives "true" or "false". An empty schema is the current one. */
  String tableExists(String schema, String table);

  void execute(Piece piece, Statement statement) throws SQLException;

  /** Called after a script. Tells whether it left a transaction open. */
  boolean endsInTransaction(Statement statement) throws SQLException;

  Complaint complaint(Piece piece, SQLException failure);
}
