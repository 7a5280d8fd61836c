package dev.lastcall.engine.outcome;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.RequestTemplate;
import dev.lastcall.engine.load.TargetClient;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Scenario;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * The parts of a run that outcomes are read from.
 *
 * @param values the value of each placeholder
 * @param logLines takes a listener for the lines of the target's log
 */
public record Sources(
    Scenario scenario,
    TargetProcess target,
    Dependencies dependencies,
    TargetClient client,
    Driver driver,
    TaskIds ids,
    List<RequestTemplate> templates,
    UnaryOperator<String> values,
    Consumer<Consumer<String>> logLines) {}
