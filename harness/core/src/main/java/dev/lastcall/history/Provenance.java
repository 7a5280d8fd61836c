package dev.lastcall.history;

import dev.lastcall.scenario.Editable;

/**
 * What ran, where and when.
 *
 * @param runtime "container" or "process"
 * @param started the start of the load, as an ISO-8601 instant
 * @param artifact the jar's name, the image or the command
 * @param digest "sha256:" and the hash of the jar, the image or the command's files
 * @param scenarioHash "sha256:" and the hash of the scenario
 * @param repeat the command that repeats the run
 */
public record Provenance(
    String version,
    String runtime,
    String started,
    String artifact,
    String digest,
    String scenarioHash,
    long seed,
    String repeat)
    implements Editable<Provenance> {}
