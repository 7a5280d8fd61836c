package dev.lastcall.engine.broker;

/**
 * A consumer as its broker knows it: a member of a group, or a connection.
 *
 * @param name one that no later consumer has. A replica that connects again may get a new one
 * @param address the IP address that it came from, which may be a proxy's
 * @param takesTasks whether it reads where the tasks arrive, and not only retries or other things
 */
public record BrokerClient(String name, String address, boolean takesTasks) {}
