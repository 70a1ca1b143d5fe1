package org.dragsweep.cli;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.dragsweep.engine.Engine;
import org.dragsweep.model.Numbers;
import org.dragsweep.model.Parameter;
import org.dragsweep.model.Refusal;
import org.dragsweep.study.Advice;
import org.dragsweep.study.Adviser;
import org.dragsweep.sweep.Axis;
import org.dragsweep.sweep.Sweep;
import org.dragsweep.sweep.cases.Cases;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Says for each case whether the sweep's stepper is safe at a frame rate, over its worst launch and fluid; and gives the largest safe dt, the substeps needed, and the cheapest stepper within the tolerance. Safe means stable and gaining no energy.",
        footer = {
            "%nExamples:",
            "  dragsweep advise conf/game-objects.conf --rate 60",
            "  dragsweep advise conf/game-objects.conf --rate 30 --set stepper=godot --set cases=mine.csv --format csv"
        })
final class AdviseCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    final SweepOptions sweepOptions = new SweepOptions();

    @Option(
            names = "--rate",
            paramLabel = "HZ",
            description = "Frames per second. It replaces the sweep's dt (default: 1 / dt, if the sweep has one dt).")
    @Nullable
    Double rate;

    @Mixin
    final Format.Choice output = new Format.Choice();

    @Mixin
    final BackendOption backendOption = new BackendOption();

    AdviseCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (rate != null && !(rate >= 1e-6 && rate <= 1e9)) {
            throw new Refusal("--rate must be a positive number of frames per second, such as 60");
        }
        Sweep sweep =
                rate == null ? sweepOptions.read(terminal) : sweepOptions.read(terminal, "dt=1/" + Numbers.exact(rate));
        Axis dt = sweep.grid().axis(Parameter.DT);
        if (rate == null && (dt.size() > 1 || sweep.grid().casesGive(Parameter.DT))) {
            throw new Refusal(
                    "the sweep has more than one dt; say how many frames a second there are, such as --rate 60");
        }
        double frames = rate != null ? rate : Numbers.twelveDigits(1 / dt.value(0));
        Adviser.requireAdvisable(sweep);
        // Once on its own, so that a missing GPU is reported once.
        backendOption.open(terminal).close();
        List<Advice> advice = IntStream.range(
                        0, sweep.grid().cases().map(Cases::size).orElse(1))
                .parallel()
                .mapToObj(index -> {
                    try (Engine engine = backendOption.backend.open(reason -> {})) {
                        return new Adviser(engine, sweep, index, frames).advise();
                    }
                })
                .flatMap(List::stream)
                .toList();
        AdvicePrinter printer = new AdvicePrinter(terminal, sweep, frames, advice);
        if (output.format == Format.TABLE) {
            printer.printForPeople();
        } else {
            printer.print(output.format.printer(terminal));
        }
        return Main.DONE;
    }
}
