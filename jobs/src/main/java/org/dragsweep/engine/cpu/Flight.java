package org.dragsweep.engine.cpu;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.engine.Engine;
import org.dragsweep.engine.Interrupts;
import org.dragsweep.engine.Outcome;
import org.dragsweep.engine.cpu.wide.Form;
import org.dragsweep.engine.cpu.wide.Lanes;
import org.dragsweep.engine.cpu.wide.TwinPass;
import org.dragsweep.grid.Field;
import org.dragsweep.model.Timing;

/** Flies one batch, a block at a time, stopping at each step where something happens to one of its bodies. */
final class Flight {
    private static final Map<Variant, FlightPasses> PASSES = new ConcurrentHashMap<>();

    private final Bodies bodies;
    private final FlightPasses passes;
    private final boolean lift;
    private final Block block;
    private final Lanes lanes;
    private final Burns burns;
    private final double[] steps;
    private final double[][] schedule;
    private final FlightLog log;

    /** Whether some body is late enough in its run to need the passes that watch for instability. */
    private boolean late;

    private boolean lastStep;

    Flight(Bodies bodies, Set<Outcome> wanted, Form form) {
        Variant variant = Variant.of(bodies);
        this.bodies = bodies;
        this.passes = PASSES.computeIfAbsent(variant, FlightPasses::new);
        this.lift = variant.uses(Slot.LIFT);
        Set<Slot> slots = EnumSet.range(Slot.X, Slot.PUT_BACK);
        slots.removeAll(EnumSet.range(Slot.AX, Slot.W2));
        slots.removeIf(slot -> !variant.uses(slot) && !Slot.STATE.contains(slot));
        this.block = new Block(bodies, slots, form);
        this.lanes = block.lanes;
        this.burns = new Burns(block, bodies);
        this.steps = block.table(Coefficient.STEPS);
        this.schedule = new double[][] {steps, burns.start, burns.stop};
        this.log = new FlightLog(bodies, block, wanted);
    }

    Map<Outcome, Field> run() {
        for (int first = 0; first < bodies.size(); first += lanes.capacity()) {
            block.admit(first, Math.min(lanes.capacity(), bodies.size() - first));
            flyBlock();
        }
        return log.outcomes();
    }

    private void flyBlock() {
        block.run(passes.start);
        int step = 0;
        while (block.live() > 0) {
            int next = attend(step);
            advance(step, next);
            step = next;
        }
    }

    /** Does what is due before a step, and gives the next step at which something is. */
    private int attend(int step) {
        if (step > 0 && step % Engine.EPOCH_STEPS == 0) {
            Interrupts.check();
            log.addUpEpoch(0, block.live());
        }
        late = false;
        lastStep = false;
        int next = (step / Engine.EPOCH_STEPS + 1) * Engine.EPOCH_STEPS;
        for (int to = block.live(), from; to > 0; to = from) {
            from = block.startOfRun(to, schedule);
            int end = (int) block.read(steps, from);
            if (step == end) {
                log.finish(from, to, step, false);
                block.dismiss(from, to);
            } else {
                next = Math.min(next, Math.min(watch(from, to, step, end), burns.attend(from, to, step)));
            }
        }
        return next;
    }

    /** The late passes serve the whole block, so each body's findings are wiped when its own time to be watched comes. */
    private int watch(int from, int to, int step, int end) {
        int tail = end - Timing.tail(end);
        // With lift the tail is compared with the stretch before it. Otherwise one step shows whether it is on the
        // floor.
        int watched = lift ? tail - Timing.tail(end) : tail - 1;
        if (step == watched) {
            lanes.fill(Slot.PEAK_AA, from, to, 0);
            lanes.fill(Slot.PUT_BACK, from, to, 0);
        }
        if (step == tail) {
            lanes.copy(Slot.PEAK_AA, Slot.EARLIER_PEAK_AA, from, to);
            lanes.fill(Slot.PEAK_AA, from, to, 0);
            lanes.fill(Slot.GREW, from, to, 0);
            lanes.fill(Slot.LATE_Z, from, to, Double.NEGATIVE_INFINITY);
        }
        late |= step >= watched;
        lastStep |= step == end - 1;
        return step < watched ? watched : step < tail ? tail : step < end - 1 ? end - 1 : end;
    }

    private void advance(int first, int end) {
        TwinPass judge = late ? passes.judgeLate : passes.judge;
        TwinPass commit = late ? passes.commitLate : passes.commit;
        for (int step = first; step < end && block.live() > 0; step++) {
            if (block.run(passes.propose)) {
                dismissEscaped(step);
            }
            if (lastStep) {
                block.run(passes.judgeStall);
            }
            block.run(judge);
            block.run(commit);
        }
    }

    private void dismissEscaped(int step) {
        int to = block.live();
        while (to > 0) {
            int from = to;
            while (from > 0 && !(lanes.get(Slot.W2, from - 1) <= lanes.get(Slot.ESCAPE2, from - 1))) {
                from--;
            }
            if (from < to) {
                log.finish(from, to, step, true);
                block.dismiss(from, to);
            }
            to = from - 1;
        }
    }
}
