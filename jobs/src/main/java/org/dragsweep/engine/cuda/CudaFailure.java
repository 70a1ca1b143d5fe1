package org.dragsweep.engine.cuda;

import jcuda.driver.CUresult;
import org.dragsweep.engine.EngineException;

/** A call to the driver that did not succeed. */
final class CudaFailure extends EngineException {
    private static final long serialVersionUID = 1;

    private final int code;

    private CudaFailure(String doing, int code) {
        super("CUDA could not " + doing + ": " + CUresult.stringFor(code));
        this.code = code;
    }

    /** JCuda's own exceptions are a global switch, which other code in an executor may set either way. */
    static void check(String doing, int code) {
        if (code != CUresult.CUDA_SUCCESS) {
            throw new CudaFailure(doing, code);
        }
    }

    boolean isOutOfMemory() {
        return code == CUresult.CUDA_ERROR_OUT_OF_MEMORY;
    }
}
