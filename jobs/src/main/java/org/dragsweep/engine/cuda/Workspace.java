package org.dragsweep.engine.cuda;

import static org.dragsweep.engine.cuda.CudaFailure.check;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;

/**
 * A stream, a buffer on the device and a pinned one on the host, kept from one batch to the next. The two buffers are
 * laid out alike, so a copy names only an offset.
 */
final class Workspace {
    private static final int BLOCK_THREADS = 128;

    private final CUstream stream = new CUstream();
    private final CUevent finished = new CUevent();
    private CUdeviceptr device = new CUdeviceptr();
    private Pointer host = new Pointer();
    private long deviceBytes;
    private long hostBytes;

    Workspace() {
        check("create a stream", JCudaDriver.cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING));
        // A task that waits must sleep, not spin: other tasks need its core to write Parquet.
        int flags = CUevent_flags.CU_EVENT_BLOCKING_SYNC | CUevent_flags.CU_EVENT_DISABLE_TIMING;
        check("create an event", JCudaDriver.cuEventCreate(finished, flags));
    }

    long deviceBytes() {
        return deviceBytes;
    }

    void reserve(long onDevice, long onHost) {
        if (onDevice > deviceBytes) {
            if (deviceBytes > 0) {
                deviceBytes = 0;
                check("free memory", JCudaDriver.cuMemFree(device));
            }
            device = new CUdeviceptr();
            check("allocate " + onDevice + " bytes", JCudaDriver.cuMemAlloc(device, onDevice));
            deviceBytes = onDevice;
        }
        if (onHost > hostBytes) {
            if (hostBytes > 0) {
                hostBytes = 0;
                check("free pinned memory", JCudaDriver.cuMemFreeHost(host));
            }
            host = new Pointer();
            check("pin " + onHost + " bytes", JCudaDriver.cuMemHostAlloc(host, onHost, 0));
            hostBytes = onHost;
        }
    }

    ByteBuffer view(long offset, long bytes) {
        return host.getByteBuffer(offset, bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The device's address of an offset, as a number for a kernel's argument. */
    long address(long offset) {
        return new Address(device).value() + offset;
    }

    void upload(long offset, long bytes) {
        check(
                "copy to the GPU",
                JCudaDriver.cuMemcpyHtoDAsync(
                        device.withByteOffset(offset), host.withByteOffset(offset), bytes, stream));
    }

    /** Waits for the copy, and so for everything before it. */
    ByteBuffer download(long offset, long bytes) {
        check(
                "copy from the GPU",
                JCudaDriver.cuMemcpyDtoHAsync(
                        host.withByteOffset(offset), device.withByteOffset(offset), bytes, stream));
        check("run a kernel", JCudaDriver.cuEventRecord(finished, stream));
        check("run a kernel", JCudaDriver.cuEventSynchronize(finished));
        return view(offset, bytes);
    }

    void launch(CUfunction kernel, int threads, byte[] argument) {
        int blocks = (threads + BLOCK_THREADS - 1) / BLOCK_THREADS;
        Pointer arguments = Pointer.to(Pointer.to(argument));
        check(
                "launch a kernel",
                JCudaDriver.cuLaunchKernel(kernel, blocks, 1, 1, BLOCK_THREADS, 1, 1, 0, stream, arguments, null));
    }

    /** JCuda shows an address only to its subclasses. */
    private static final class Address extends Pointer {
        Address(Pointer pointer) {
            super(pointer);
        }

        long value() {
            return getNativePointer();
        }
    }
}
