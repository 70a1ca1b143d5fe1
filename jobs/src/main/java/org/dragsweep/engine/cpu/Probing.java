package org.dragsweep.engine.cpu;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.engine.Engine;
import org.dragsweep.engine.Interrupts;
import org.dragsweep.engine.ProbeOutcome;
import org.dragsweep.engine.cpu.ProbePasses.Exact;
import org.dragsweep.engine.cpu.wide.Form;
import org.dragsweep.engine.cpu.wide.Lanes;
import org.dragsweep.grid.Field;
import org.dragsweep.model.Precision;

/** Runs one batch of probes, a block at a time, with the exact fall in a second set of lanes. */
final class Probing {
    private static final Map<Variant, ProbePasses> PASSES = new ConcurrentHashMap<>();

    private final Bodies probes;
    private final ProbePasses passes;
    private final boolean thrown;
    private final Block block;
    private final Lanes exact;
    private final double[][] schedule;
    private final Map<ProbeOutcome, double[]> columns = new EnumMap<>(ProbeOutcome.class);

    Probing(Bodies probes, Form form) {
        this.exact = new Lanes(Precision.F64, Exact.values().length, form);
        this.probes = probes;
        this.passes = PASSES.computeIfAbsent(Variant.of(probes), ProbePasses::new);
        this.thrown = probes.uses(Coefficient.VX0, Coefficient.VY0);
        Set<Slot> slots = EnumSet.range(Slot.VX, Slot.PUSH_Z);
        slots.addAll(EnumSet.range(Slot.DROP_VZ, Slot.PARTED));
        this.block = new Block(probes, slots, form);
        this.schedule = new double[][] {block.table(Coefficient.STEPS)};
        for (ProbeOutcome outcome : ProbeOutcome.values()) {
            columns.put(outcome, new double[probes.size()]);
        }
    }

    Map<ProbeOutcome, Field> run() {
        for (int first = 0; first < probes.size(); first += exact.capacity()) {
            admit(first, Math.min(exact.capacity(), probes.size() - first));
            for (int step = 0; block.live() > 0; ) {
                for (int next = attend(step); step < next && block.live() > 0; step++) {
                    advance();
                }
            }
        }
        Map<ProbeOutcome, Field> outcomes = new EnumMap<>(ProbeOutcome.class);
        columns.forEach((outcome, values) -> outcomes.put(outcome, new Field(probes.shape(), values)));
        return outcomes;
    }

    private void admit(int first, int count) {
        block.admit(first, count);
        block.run(passes.start);
        for (Exact slot : Exact.values()) {
            exact.fill(slot, 0, exact.capacity(), 0);
        }
        load(Exact.G, Coefficient.EXACT_G);
        load(Exact.RATE, Coefficient.EXACT_RATE);
        load(Exact.BEND, Coefficient.EXACT_BEND);
        load(Exact.STEP, Coefficient.EXACT_STEP);
    }

    private void load(Exact slot, Coefficient coefficient) {
        double[] table = block.table(coefficient);
        for (int lane = 0; lane < block.live(); lane++) {
            exact.set(slot, lane, block.read(table, lane));
        }
    }

    private void advance() {
        block.run(passes.drop);
        if (thrown) {
            block.run(passes.toss);
        }
        block.lanes.widen(Slot.DROP_VZ, block.live(), exact, Exact.DROP_VZ);
        exact.run(passes.compare, 0, block.live());
    }

    /** Takes out the probes that have done their steps, and gives the next step at which to look again. */
    private int attend(int step) {
        Interrupts.check();
        int next = step + Engine.EPOCH_STEPS;
        for (int to = block.live(), from; to > 0; to = from) {
            from = block.startOfRun(to, schedule);
            int end = (int) block.read(schedule[0], from);
            if (step == end) {
                finish(from, to);
            } else {
                next = Math.min(next, end);
            }
        }
        return next;
    }

    private void finish(int from, int to) {
        columns.forEach((outcome, column) -> {
            Enum<?> slot = switch (outcome) {
                case MAX_MISS -> Exact.MAX_MISS;
                case END_MISS -> Exact.END_MISS;
                case EXCESS_MISS -> Exact.EXCESS_MISS;
                case FASTEST -> Slot.FASTEST;
                case SLOWING -> Slot.SLOWING;
                case RETREAT -> Slot.RETREAT;
                case END_DISTANCE -> Slot.DISTANCE;
                case PARTED -> Slot.PARTED;
            };
            (slot instanceof Exact ? exact : block.lanes).scatter(slot, from, to, column, block.bodyIn);
        });
        exact.close(from, to, block.live());
        block.dismiss(from, to);
    }
}
