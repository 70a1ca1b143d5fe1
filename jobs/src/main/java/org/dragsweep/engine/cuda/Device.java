package org.dragsweep.engine.cuda;

import static org.dragsweep.engine.cuda.CudaFailure.check;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.EngineException;

/** One GPU with its context, its loaded modules and its idle workspaces, shared by the JVM's tasks and kept for good. */
final class Device {
    private static final int LEAST_CAPABILITY = 6;
    private static final Map<Integer, Device> OPEN = new ConcurrentHashMap<>();

    private final CUdevice handle = new CUdevice();
    private final CUcontext context = new CUcontext();
    private final String name;
    private final int multiprocessors;
    private final boolean watchdog;
    private final Map<String, CUmodule> modules = new ConcurrentHashMap<>();
    private final Map<String, CUfunction> kernels = new ConcurrentHashMap<>();
    private final Queue<Workspace> idle = new ConcurrentLinkedQueue<>();

    private Device(int ordinal) {
        if (ordinal >= CudaDriver.deviceCount()) {
            throw new EngineException("there is no GPU " + ordinal + "; the driver sees " + CudaDriver.deviceCount());
        }
        check("find GPU " + ordinal, JCudaDriver.cuDeviceGet(handle, ordinal));
        byte[] text = new byte[256];
        check("name the GPU", JCudaDriver.cuDeviceGetName(text, text.length, handle));
        this.name = new String(text, StandardCharsets.UTF_8).split("\0", 2)[0];
        if (attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) < LEAST_CAPABILITY) {
            throw new EngineException(name + " is too old; compute capability 6.0 (Pascal) or later is needed");
        }
        this.multiprocessors = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
        this.watchdog = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0;
        check("open " + name, JCudaDriver.cuDevicePrimaryCtxRetain(context, handle));
    }

    static Device get(int ordinal) {
        return OPEN.computeIfAbsent(ordinal, Device::new);
    }

    private int attribute(int attribute) {
        int[] value = {0};
        check("describe the GPU", JCudaDriver.cuDeviceGetAttribute(value, attribute, handle));
        return value[0];
    }

    String name() {
        return name;
    }

    /** Makes this the calling thread's device. */
    void enter() {
        check("use " + name, JCudaDriver.cuCtxSetCurrent(context));
    }

    long freeBytes() {
        long[] free = {0};
        check("use " + name, JCudaDriver.cuMemGetInfo(free, new long[1]));
        return free[0];
    }

    /**
     * How many steps one launch may take so many bodies: some tens of milliseconds' worth. A card that drives a display
     * kills a launch after a few seconds, and is usually slow in double precision.
     */
    int stepsPerLaunch(int bodies) {
        long work = (long) multiprocessors << (watchdog ? 20 : 24);
        return (int) Math.max(1, Math.min(watchdog ? 1 << 15 : 1 << 19, work / bodies));
    }

    CUfunction kernel(String entry, Bodies bodies) {
        String module = Ptx.moduleName(bodies.stepper().scheme(), bodies.precision());
        return kernels.computeIfAbsent(entry + "_" + module, symbol -> {
            CUfunction kernel = new CUfunction();
            check(
                    "find the kernel " + symbol,
                    JCudaDriver.cuModuleGetFunction(kernel, modules.computeIfAbsent(module, Device::load), symbol));
            return kernel;
        });
    }

    private static CUmodule load(String name) {
        CUmodule module = new CUmodule();
        check("load the kernels " + name, JCudaDriver.cuModuleLoadData(module, Ptx.image(name)));
        return module;
    }

    Workspace borrow() {
        Workspace workspace = idle.poll();
        return workspace != null ? workspace : new Workspace();
    }

    void giveBack(Workspace workspace) {
        idle.add(workspace);
    }
}
