package dev.lastcall.engine.run;

import dev.lastcall.history.History;
import dev.lastcall.verdict.Judgement;
import java.nio.file.Path;

/** A finished run: its evidence, the judgement on it, and the folder with its reports. */
public record RunResult(History history, Judgement judgement, Path folder) {}
