package org.dragsweep.engine.cpu.wide;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.dragsweep.model.Precision;
import org.jspecify.annotations.Nullable;

/**
 * A pass in both its forms. The Vector API is a hundred times slower than plain arithmetic until the JIT compiler has
 * spent up to a second on a pass, and again whenever it discards its work. So a pass starts as a scalar loop, and its
 * vector twin is warmed only once it has had enough work to repay that, and takes over only while it is timed as faster.
 *
 * <p>Threads share the fields without locks. A lost update only delays a switch.
 */
public final class TwinPass {
    /** About a tenth of a second of scalar work. */
    private static final long LANES_BEFORE_WARMING = 10_000_000;

    /** Enough calls and turns of the loop for the JIT compiler to take the vector twin up. */
    private static final int WARMING_CALLS = 1_000;

    private static final int WARMING_TURNS = 20_000;

    /** While the JIT compiler works, a try of the vector twin costs as much as a hundred scalar calls. */
    private static final int CALLS_BETWEEN_TRIES = 1024;

    private record Source(Precision precision, List<Instruction> instructions) {}

    /** Kernels have many passes in common. */
    private static final Map<Source, TwinPass> KNOWN = new ConcurrentHashMap<>();

    private final Source source;
    private final int width;
    private @Nullable Pass scalar;
    private @Nullable Pass vector;

    /** The vector twin, while it is the faster. */
    private @Nullable Pass hot;

    private long scalarLanes;
    private double scalarNanosPerLane = Double.POSITIVE_INFINITY;
    private int warmingCalls;
    private int warmingTurns;
    private int coldCalls;
    private int slowCalls;

    private TwinPass(Source source) {
        this.source = source;
        this.width = Lanes.perVector(source.precision());
    }

    static TwinPass of(Precision precision, List<Instruction> instructions) {
        return KNOWN.computeIfAbsent(new Source(precision, instructions), TwinPass::new);
    }

    Pass scalar() {
        Pass known = scalar;
        return known != null ? known : define(false);
    }

    Pass vector() {
        Pass known = vector;
        return known != null ? known : define(true);
    }

    private synchronized Pass define(boolean wide) {
        if (wide) {
            vector = vector != null ? vector : new VectorCompiler(source.precision(), source.instructions()).define();
            return vector;
        }
        scalar = scalar != null ? scalar : new ScalarCompiler(source.precision(), source.instructions()).define();
        return scalar;
    }

    /** Runs the faster twin. The caller asks for a timing now and then, since counting calls here would make cores contend. */
    boolean run(Object slots, int from, int to, boolean timed) {
        Pass fast = hot;
        if (fast != null && !timed && to - from > 1) {
            return fast.run(slots, from, to);
        }
        return runWatched(slots, from, to);
    }

    private boolean runWatched(Object slots, int from, int to) {
        int lanes = to - from;
        if (lanes <= 1) {
            return scalar().run(slots, from, to);
        }
        if (hot == null) {
            boolean due = ++coldCalls % CALLS_BETWEEN_TRIES == 0;
            scalarLanes += lanes;
            if (coldCalls % CALLS_BETWEEN_TRIES == CALLS_BETWEEN_TRIES / 2) {
                return timeScalar(slots, from, to);
            }
            if (scalarLanes < LANES_BEFORE_WARMING
                    || !(due || warmingCalls < WARMING_CALLS || warmingTurns < WARMING_TURNS)) {
                return scalar().run(slots, from, to);
            }
            warmingCalls++;
            warmingTurns += (lanes + width - 1) / width;
        }
        return timeVector(slots, from, to);
    }

    private boolean timeScalar(Object slots, int from, int to) {
        long started = System.nanoTime();
        boolean failed = scalar().run(slots, from, to);
        // The least, since a thread may have been interrupted in any one call.
        scalarNanosPerLane = Math.min(scalarNanosPerLane, (double) (System.nanoTime() - started) / (to - from));
        return failed;
    }

    private boolean timeVector(Object slots, int from, int to) {
        Pass twin = vector();
        long started = System.nanoTime();
        boolean failed = twin.run(slots, from, to);
        // Compiled, it is always the faster, and otherwise far slower. The margin allows for reading the clock.
        boolean slow = (double) (System.nanoTime() - started) > 2 * scalarNanosPerLane * (to - from) + 200;
        slowCalls = slow ? slowCalls + 1 : 0;
        if (!slow) {
            hot = twin;
        } else if (slowCalls == 2 && hot != null) {
            hot = null;
            warmingCalls = 0;
            warmingTurns = 0;
        }
        return failed;
    }
}
