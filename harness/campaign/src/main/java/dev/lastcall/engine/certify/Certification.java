package dev.lastcall.engine.certify;

import dev.lastcall.verdict.Verdict;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The result of certifying.
 *
 * @param verdict the worst run's
 * @param message what was issued, or which runs withheld it and what to change
 * @param certificate the page, or null if it was withheld or other shards are still to come
 */
public record Certification(Verdict verdict, String message, @Nullable Path certificate) {}
