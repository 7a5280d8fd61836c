package dev.lastcall.verdict;

import java.util.List;

/**
 * Tasks that were lost in the same way.
 *
 * @param how completes "these tasks ...", as in "were still queued on pool "x-" at exit"
 * @param tasks indexes into the history's tasks
 */
public record Loss(String how, String fix, List<Integer> tasks) {}
