package org.dragsweep.engine.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.dragsweep.model.Precision;
import org.dragsweep.model.Scheme;
import org.dragsweep.testing.Tools;
import org.junit.jupiter.api.Test;

class PtxSlowIT {
    @Test
    void theCommittedPtxIsWhatNvccBuilds() {
        assertThat(Tools.script("cuda/build-ptx", "--check").err()).isEmpty();
    }

    @Test
    void everyKernelAssemblesWithoutSpills() {
        int kernels = 6 * Scheme.values().length * Precision.values().length;
        List<String> report = Tools.script("cuda/build-ptx", "--assemble").lines();
        assertThat(report).filteredOn(line -> line.contains(" sm_75 ")).hasSize(kernels);
        assertThat(report).filteredOn(line -> line.contains(" sm_90 ")).hasSize(kernels);
        assertThat(report).allMatch(line -> line.endsWith(" registers"));
    }
}
