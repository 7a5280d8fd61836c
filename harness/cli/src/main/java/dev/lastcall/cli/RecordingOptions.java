package dev.lastcall.cli;

import dev.lastcall.recordings.ReplayKeys;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Gives a command a flag for each key of a recording, so that flags and keys cannot drift apart.
 */
final class RecordingOptions implements IModelTransformer {

  @Override
  public CommandSpec transform(CommandSpec command) {
    ReplayKeys.KEYS.forEach(
        (key, meaning) ->
            command.addOption(
                OptionSpec.builder("--" + key)
                    .type(String.class)
                    .paramLabel("VALUE")
                    .description(meaning)
                    .build()));
    return command;
  }

  /** The flags that were given, by key. */
  static Map<String, String> given(CommandSpec command) {
    Map<String, String> options = new HashMap<>();
    for (String key : ReplayKeys.KEYS.keySet()) {
      String value = command.findOption("--" + key).getValue();
      if (value != null) {
        options.put(key, value);
      }
    }
    return options;
  }
}
