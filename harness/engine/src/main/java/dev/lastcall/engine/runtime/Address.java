package dev.lastcall.engine.runtime;

/**
 * The two ways to a server.
 *
 * @param inside as other servers reach it, and the target unless it is behind a proxy
 * @param outside as the harness reaches it, on loopback unless the engine is remote
 */
public record Address(Endpoint inside, Endpoint outside) {}
