package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import org.jspecify.annotations.Nullable;

/**
 * What ran, where and when.
 *
 * @param runtime "container" or "process"
 * @param started the start of the load, as an ISO-8601 instant
 * @param artifact the jar's name, the image or the command
 * @param digest "sha256:" and the hash of the jar, the image or the command's files
 * @param scenarioHash "sha256:" and the hash of the scenario
 * @param repeat the command that repeats the run
 * @param build null in a history of format 1
 */
public record Provenance(
    String version,
    String runtime,
    String started,
    String artifact,
    String digest,
    String scenarioHash,
    long seed,
    String repeat,
    @Nullable Build build)
    implements Editable<Provenance> {}
