package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import java.util.List;

/**
 * What a broker showed of the target as the consumer of one workload. What it showed of each
 * message is among the sightings.
 *
 * @param broker the dependency's name
 * @param deliveries whether it showed each delivery
 * @param acknowledgements whether it showed each acknowledgement, and not only what was left
 * @param absences from when it took back what the target held, until the target consumed again
 * @param interventions what Lastcall did to it that production would not
 */
public record Consumption(
    int workload,
    String broker,
    boolean deliveries,
    boolean acknowledgements,
    List<Span> absences,
    List<String> interventions)
    implements Editable<Consumption> {}
