package org.dragsweep.engine.cuda;

import org.dragsweep.engine.Engine;
import org.dragsweep.engine.EngineContract;
import org.dragsweep.testing.Gpu;

class CudaEngineTest extends EngineContract {
    @Override
    protected Engine newEngine() {
        Gpu.load();
        return new CudaEngine(0);
    }
}
