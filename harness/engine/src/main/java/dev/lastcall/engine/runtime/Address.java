package dev.lastcall.engine.runtime;

/**
 * The two ways to a server.
 *
 * @param inside as the target and Toxiproxy reach it
 * @param outside as the harness reaches it, on loopback
 */
public record Address(Endpoint inside, Endpoint outside) {}
