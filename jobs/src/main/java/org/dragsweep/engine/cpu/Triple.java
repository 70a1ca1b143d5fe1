package org.dragsweep.engine.cpu;

import org.dragsweep.engine.cpu.wide.PassWriter;
import org.dragsweep.engine.cpu.wide.Wide3;

/** Three slots that hold a vector. */
enum Triple {
    POSITION(Slot.X, Slot.Y, Slot.Z),
    VELOCITY(Slot.VX, Slot.VY, Slot.VZ),
    THRUST(Slot.THRUST_X, Slot.THRUST_Y, Slot.THRUST_Z),
    PUSH(Slot.THRUST_X, Slot.THRUST_Y, Slot.PUSH_Z),
    ACCELERATION(Slot.AX, Slot.AY, Slot.AZ),
    NEW_VELOCITY(Slot.WX, Slot.WY, Slot.WZ),
    NEW_POSITION(Slot.QX, Slot.QY, Slot.QZ);

    private final Slot x;
    private final Slot y;
    private final Slot z;

    Triple(Slot x, Slot y, Slot z) {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    Wide3 load(PassWriter pass) {
        return new Wide3(pass.load(x), pass.load(y), pass.load(z));
    }

    void store(PassWriter pass, Wide3 value) {
        pass.store(x, value.x());
        pass.store(y, value.y());
        pass.store(z, value.z());
    }
}
