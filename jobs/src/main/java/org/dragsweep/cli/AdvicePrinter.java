package org.dragsweep.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.dragsweep.model.Numbers;
import org.dragsweep.model.Stepper;
import org.dragsweep.query.Rows;
import org.dragsweep.study.Advice;
import org.dragsweep.study.Adviser;
import org.dragsweep.study.Verdict;
import org.dragsweep.sweep.Sweep;
import org.jspecify.annotations.Nullable;

/** Prints advice as a table to act on, or as plain columns for programs. */
record AdvicePrinter(Terminal terminal, Sweep sweep, double rate, List<Advice> advice) {
    void print(Rows rows) {
        rows.start(List.of(
                "case_name",
                "stepper",
                "rate",
                "safe",
                "verdict",
                "worst",
                "relative_error",
                "safe_dt",
                "safe_dt_censored",
                "substeps",
                "cheapest_stepper",
                "cheapest_substeps",
                "cheapest_evaluations_per_second",
                "cheapest_relative_error"));
        for (Advice one : advice) {
            Optional<Advice.Choice> cheapest = one.cheapest();
            rows.add(Arrays.asList(
                    one.name(),
                    one.stepper().label(),
                    rate,
                    one.verdict() == Verdict.SAFE,
                    one.verdict().label(),
                    one.worst().isEmpty() ? null : one.worst(),
                    orNull(one.error()),
                    orNull(one.safeDt()),
                    one.safeBeyond(),
                    one.substeps() == 0 ? null : one.substeps(),
                    cheapest.map(choice -> choice.stepper().label()).orElse(null),
                    cheapest.map(Advice.Choice::substeps).orElse(null),
                    cheapest.map(choice -> choice.cost() * rate).orElse(null),
                    cheapest.map(Advice.Choice::error).orElse(null)));
        }
        rows.finish();
    }

    private static @Nullable Double orNull(double value) {
        return Double.isNaN(value) ? null : value;
    }

    void printForPeople() {
        String hertz = Numbers.rounded(rate, 6) + " Hz";
        String within = "within " + Numbers.rounded(100 * sweep.settings().tolerance(), 3) + "%";
        for (Stepper stepper : sweep.grid().steppers()) {
            List<Advice> own =
                    advice.stream().filter(one -> one.stepper() == stepper).toList();
            long safe =
                    own.stream().filter(one -> one.verdict() == Verdict.SAFE).count();
            terminal.print(stepper.label() + " at " + hertz + " is safe for " + Numbers.grouped(safe) + " of "
                    + Numbers.counted(own.size(), "case") + ".\n");
            TablePrinter.print(
                    terminal,
                    List.of(
                            "case",
                            "at " + hertz,
                            "largest safe dt",
                            "substeps",
                            "cheapest " + within,
                            "evaluations/s",
                            "worst with"),
                    own.stream().map(this::row).toList(),
                    0,
                    1,
                    4,
                    6);
            terminal.print("");
        }
        terminal.print(
                "Safe means stable and gaining no energy, under every condition of the sweep; a safe run can still be off.");
        terminal.print("The cheapest is the stepper, times its substeps, that is safe and stays " + within
                + " of the true path.");
        if (advice.stream()
                .anyMatch(one -> one.substeps() == 0 || one.cheapest().isEmpty())) {
            terminal.print("none means not with up to " + Numbers.grouped(Adviser.MOST_SUBSTEPS) + " substeps, or "
                    + Numbers.grouped(Adviser.MOST_COST)
                    + " evaluations a frame for the cheapest; or that there is no reference.");
        }
    }

    private List<String> row(Advice one) {
        String error = Double.isNaN(one.error()) ? "" : ", " + Numbers.rounded(100 * one.error(), 2) + "% off";
        return List.of(
                one.name(),
                one.verdict().label() + error,
                Double.isNaN(one.safeDt()) ? "none" : (one.safeBeyond() ? ">= " : "") + Numbers.timeStep(one.safeDt()),
                one.substeps() == 0 ? "none" : Numbers.grouped(one.substeps()),
                one.cheapest()
                        .map(choice -> choice.stepper().label() + " x " + Numbers.grouped(choice.substeps()))
                        .orElse("none"),
                one.cheapest()
                        .map(choice -> Numbers.grouped(Math.round(choice.cost() * rate)))
                        .orElse("-"),
                one.worst());
    }
}
