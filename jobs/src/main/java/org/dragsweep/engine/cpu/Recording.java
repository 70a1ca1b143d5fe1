package org.dragsweep.engine.cpu;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.engine.Engine;
import org.dragsweep.engine.Interrupts;
import org.dragsweep.engine.cpu.wide.Form;
import org.dragsweep.engine.cpu.wide.PassWriter;
import org.dragsweep.engine.cpu.wide.TwinPass;

/** Steps one batch with no measurements, and copies out its states. The twin of {@code cuda/record.cuh}. */
final class Recording {
    private static final Map<Variant, TwinPass> PASSES = new ConcurrentHashMap<>();

    private final Bodies bodies;
    private final TwinPass move;
    private final Block block;
    private final Burns burns;
    private final double[] steps;
    private final double[] every;
    private final double[][] schedule;
    private final int[] firstRows;
    private final double[][] states;
    private final int[] rows;

    Recording(Bodies bodies, int[] firstRows, double[][] states, Form form) {
        Variant variant = Variant.of(bodies);
        this.bodies = bodies;
        this.move = PASSES.computeIfAbsent(variant, v -> v.compile(pass -> move(pass, v)));
        Set<Slot> slots = EnumSet.range(Slot.X, Slot.PUSH_Z);
        slots.removeIf(slot -> !variant.uses(slot) && !Slot.STATE.contains(slot));
        this.block = new Block(bodies, slots, form);
        this.burns = new Burns(block, bodies);
        this.steps = block.table(Coefficient.STEPS);
        this.every = block.table(Coefficient.EVERY);
        this.schedule = new double[][] {steps, every, burns.start, burns.stop};
        this.firstRows = firstRows;
        this.states = states;
        this.rows = new int[block.lanes.capacity()];
    }

    private static void move(PassWriter pass, Variant variant) {
        Step step = Step.take(pass, variant.scheme(), new Forces(pass, variant.dragLaw()), Triple.VELOCITY.load(pass));
        Walls walls = Walls.act(pass, Triple.POSITION.load(pass).plus(step.displacement()), step.velocity());
        Triple.POSITION.store(pass, walls.position());
        Triple.VELOCITY.store(pass, walls.velocity());
    }

    void run() {
        for (int first = 0; first < bodies.size(); first += rows.length) {
            block.admit(first, Math.min(rows.length, bodies.size() - first));
            for (int step = 0; block.live() > 0; ) {
                for (int next = attend(step); step < next && block.live() > 0; step++) {
                    block.run(move);
                }
            }
        }
    }

    /** Does what is due before a step, and gives the next step at which something is. */
    private int attend(int step) {
        Interrupts.check();
        int next = step + Engine.EPOCH_STEPS;
        for (int to = block.live(), from; to > 0; to = from) {
            from = block.startOfRun(to, schedule);
            int end = (int) block.read(steps, from);
            int stride = (int) block.read(every, from);
            if (step > 0 && (step == end || step % stride == 0)) {
                sample(from, to, (step - 1) / stride);
            }
            if (step == end) {
                block.dismiss(from, to);
            } else {
                int nextSample = Math.min(end, step - step % stride + stride);
                next = Math.min(next, Math.min(nextSample, burns.attend(from, to, step)));
            }
        }
        return next;
    }

    private void sample(int from, int to, int index) {
        for (int lane = from; lane < to; lane++) {
            rows[lane] = firstRows[block.bodyIn[lane]] + index;
        }
        for (int i = 0; i < states.length; i++) {
            block.lanes.scatter(Slot.STATE.get(i), from, to, states[i], rows);
        }
    }
}
