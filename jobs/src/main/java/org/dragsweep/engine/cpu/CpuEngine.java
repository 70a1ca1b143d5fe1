package org.dragsweep.engine.cpu;

import java.util.Map;
import java.util.Set;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Engine;
import org.dragsweep.engine.EngineException;
import org.dragsweep.engine.Outcome;
import org.dragsweep.engine.ProbeOutcome;
import org.dragsweep.engine.cpu.wide.Form;
import org.dragsweep.engine.cpu.wide.VectorUnit;
import org.dragsweep.grid.Field;

/** Steps bodies on one core with the JDK's Vector API. Spark runs one on every core. */
public final class CpuEngine implements Engine {
    private final Form form;

    public CpuEngine() {
        this(Form.FASTER);
    }

    public CpuEngine(Form form) {
        this.form = form;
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
        return new Flight(bodies, wanted, form).run();
    }

    @Override
    public Map<ProbeOutcome, Field> probe(Bodies probes) {
        return new Probing(probes, form).run();
    }

    @Override
    public void record(Bodies bodies, int[] firstRows, double[][] states) {
        new Recording(bodies, firstRows, states, form).run();
    }

    @Override
    public void close() {}
}
