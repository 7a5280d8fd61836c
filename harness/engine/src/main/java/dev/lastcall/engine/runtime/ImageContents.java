package dev.lastcall.engine.runtime;

import java.util.List;
import java.util.Map;

/**
 * What an image says about how it starts.
 *
 * @param command its entrypoint and then its arguments
 * @param ports the TCP ports that it exposes
 */
public record ImageContents(Map<String, String> env, List<String> command, List<Integer> ports) {}
