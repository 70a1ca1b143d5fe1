package org.dragsweep.engine.select;

import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.dragsweep.engine.Engine;
import org.dragsweep.engine.EngineException;
import org.dragsweep.engine.cpu.CpuEngine;
import org.dragsweep.engine.cuda.CudaDriver;
import org.dragsweep.engine.cuda.CudaEngine;
import org.dragsweep.model.Labelled;

/** Which engine the user asked for. */
public enum Backend implements Labelled {
    /** A GPU if one works, and otherwise the CPU. */
    AUTO,
    CPU,
    /** A GPU, or a failure. */
    CUDA;

    /**
     * Opens an engine.
     *
     * @param device picks a GPU's number, given how many there are
     * @param whyNoGpu is told the reason when {@code auto} falls back
     */
    public Engine open(IntUnaryOperator device, Consumer<String> whyNoGpu) {
        if (this == CPU) {
            return new CpuEngine();
        }
        try {
            return new CudaEngine(device.applyAsInt(CudaDriver.deviceCount()));
        } catch (EngineException e) {
            if (this == CUDA) {
                throw new EngineException("--backend cuda needs a working GPU: " + e.getMessage(), e);
            }
            whyNoGpu.accept(String.valueOf(e.getMessage()));
            return new CpuEngine();
        }
    }

    /** Opens an engine, on the first GPU if on any. */
    public Engine open(Consumer<String> whyNoGpu) {
        return open(devices -> 0, whyNoGpu);
    }

    /** Whether this choice leads to a GPU on this machine. */
    public boolean findsGpu() {
        try (Engine engine = open(reason -> {})) {
            return engine instanceof CudaEngine;
        }
    }

    @Override
    public String label() {
        return Labelled.hyphenated(this);
    }
}
