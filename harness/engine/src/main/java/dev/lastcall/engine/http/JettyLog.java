package dev.lastcall.engine.http;

import java.util.logging.Level;
import java.util.logging.Logger;

/** Where Jetty logs. The build relocates these names with Jetty, so they are never the user's. */
public final class JettyLog {
  private static final Logger ALL = Logger.getLogger("org.eclipse.jetty");
  private static final Logger TLS_ADVICE =
      Logger.getLogger("org.eclipse.jetty.util.ssl.SslContextFactory.config");

  private JettyLog() {}

  /** Keeps the log off the console. It is set each time, as a user's framework may reset it. */
  public static Logger logger() {
    ALL.setUseParentHandlers(false);
    // A user's debug logging would slow the driver.
    ALL.setLevel(Level.INFO);
    // It warns that the target's certificate is not verified, which is meant.
    TLS_ADVICE.setLevel(Level.OFF);
    return ALL;
  }
}
