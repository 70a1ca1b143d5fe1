package org.dragsweep.engine.cpu;

import org.dragsweep.engine.Engine;
import org.dragsweep.engine.EngineContract;
import org.dragsweep.engine.cpu.wide.Form;

class CpuEngineTest extends EngineContract {
    @Override
    protected Engine newEngine() {
        return new CpuEngine(Form.VECTOR);
    }
}
