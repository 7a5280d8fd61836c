package dev.lastcall.engine.runtime;

import java.util.List;
import java.util.regex.Pattern;

/**
 * For runtimes: a listening socket, as Linux lists it in {@code /proc/net/tcp} and {@code tcp6}.
 */
public record Listener(int port, boolean loopback, String inode) {
  private static final String LISTENING = "0A";
  private static final Pattern LOOPBACK = Pattern.compile("(0{16}FFFF0000)?.{6}7F|0{24}01000000");

  /** The listeners in the text of such tables. Other lines are ignored. */
  public static List<Listener> parse(String tables) {
    return tables
        .lines()
        .map(line -> line.strip().split(" +", -1))
        .filter(fields -> fields.length > 9 && fields[3].equals(LISTENING))
        .map(fields -> of(fields[1].split(":", 2), fields[9]))
        .toList();
  }

  private static Listener of(String[] address, String inode) {
    return new Listener(
        Integer.parseInt(address[1], 16), LOOPBACK.matcher(address[0]).matches(), inode);
  }
}
