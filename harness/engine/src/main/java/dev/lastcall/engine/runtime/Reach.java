package dev.lastcall.engine.runtime;

/** Who can connect to a server. The harness always can. On processes, everything can. */
public enum Reach {
  /** The target and every other server. */
  DIRECT,

  /**
   * Only proxies, and other servers that are behind one. The server itself reaches the proxies, and
   * each direct server whose inside host its environment or its command names.
   */
  BEHIND_PROXY
}
