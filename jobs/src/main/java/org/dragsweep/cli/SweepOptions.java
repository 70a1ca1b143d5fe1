package org.dragsweep.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.dragsweep.analysis.Dynamics;
import org.dragsweep.sweep.Sweep;
import org.dragsweep.sweep.SweepReader;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The sweep file and its overrides. */
final class SweepOptions {
    @Parameters(index = "0", paramLabel = "SWEEP", description = "A sweep file; docs/sweep-file.md describes it.")
    Path file = Path.of("");

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Changes a key of the sweep, such as dt.count=64 or 'rho=[0, 1.22]'. KEY=null removes one.")
    List<String> overrides = new ArrayList<>();

    /** Reads the sweep and prints its warnings. */
    Sweep read(Terminal terminal, String... moreOverrides) {
        SweepReader.Reading reading = SweepReader.read(
                file,
                Stream.concat(overrides.stream(), Arrays.stream(moreOverrides)).toList());
        reading.warnings().forEach(terminal::warn);
        if (new Dynamics(reading.sweep().grid().corners()).missesPhugoid()) {
            terminal.warn(
                    file
                            + ": with lift, the last quarter of a run must last a phugoid period, π sqrt(2 mass / (lift_factor |a0|)), "
                            + "to show a slowly growing swing; some runs are too short for that, and may be called stable wrongly");
        }
        return reading.sweep();
    }
}
