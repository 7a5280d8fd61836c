package dev.lastcall.engine.hold;

import dev.lastcall.scenario.Step;
import java.util.List;

/**
 * What a calm run showed of a task.
 *
 * @param found the steps at which it can be held
 * @param leftOut what else it does or may do, and why that cannot be held
 */
public record Steps(List<Step> found, List<String> leftOut) {}
