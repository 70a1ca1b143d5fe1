package org.dragsweep.engine.cpu;

import java.util.Map;
import java.util.Set;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Engine;
import org.dragsweep.engine.EngineException;
import org.dragsweep.engine.Outcome;
import org.dragsweep.engine.ProbeOutcome;
import org.dragsweep.engine.cpu.wide.VectorUnit;
import org.dragsweep.grid.Field;

/** Steps bodies on one core with the JDK's Vector API. Spark runs one on every core. */
public final class CpuEngine implements Engine {
    public CpuEngine() {
        if (!VectorUnit.isPresent()) {
            throw new EngineException(
                    "the Vector API is not loaded; start Java with --add-modules jdk.incubator.vector");
        }
    }

    @Override
    public String name() {
        return "cpu (" + VectorUnit.bits() + "-bit vectors)";
    }

    @Override
    public Map<Outcome, Field> fly(Bodies bodies, Set<Outcome> wanted) {
        return new Flight(bodies, wanted).run();
    }

    @Override
    public Map<ProbeOutcome, Field> probe(Bodies probes) {
        return new Probing(probes).run();
    }

    @Override
    public void record(Bodies bodies, int[] firstRows, double[][] states) {
        new Recording(bodies, firstRows, states).run();
    }

    @Override
    public void close() {}
}
