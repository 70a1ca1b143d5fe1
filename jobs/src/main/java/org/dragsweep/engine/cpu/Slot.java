package org.dragsweep.engine.cpu;

import java.util.List;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.grid.Field;
import org.jspecify.annotations.Nullable;

/** The quantities that a block keeps for each body. */
enum Slot {
    // Motion.
    X(Coefficient.X0),
    Y(Coefficient.Y0),
    Z(Coefficient.Z0),
    VX(Coefficient.VX0),
    VY(Coefficient.VY0),
    VZ(Coefficient.VZ0),
    H(Coefficient.H),
    B(Coefficient.B),
    K(Coefficient.K),
    GRAVITY(Coefficient.GRAVITY),
    FLOOR(Coefficient.FLOOR),
    LEFT(Coefficient.LEFT),
    RIGHT(Coefficient.RIGHT),
    REBOUND(Coefficient.REBOUND),
    ESCAPE2(Coefficient.ESCAPE2),
    LIFT(Coefficient.LIFT),
    ALPHA(Coefficient.ALPHA),
    BETA(Coefficient.BETA),
    GAMMA(Coefficient.GAMMA),
    MIRROR(Coefficient.MIRROR),
    REST_SPEED(Coefficient.REST_SPEED),
    TERMINAL(Coefficient.TERMINAL),

    // These change with the burn: thrust / mass, the z of a0, and the squared noise.
    THRUST_X,
    THRUST_Y,
    THRUST_Z,
    PUSH_Z,
    NOISE2(Coefficient.COAST_NOISE2),

    // The step under way: a, the new velocity w, and the new position q before the walls act.
    AX,
    AY,
    AZ,
    WX,
    WY,
    WZ,
    QX,
    QY,
    QZ,
    W2,

    // A flight's measurements. Truths are 0 or 1.
    SUM_AA,
    SUM_AB,
    REVERSALS,
    BOUNCES,
    TOUCHING,
    TOP_SPEED2,
    TOP_ENERGY,
    START_ENERGY,
    WORK,
    ON_FLOOR,
    LATE_Z,
    GREW,
    STALLED,
    PEAK_AA,
    EARLIER_PEAK_AA,
    PUT_BACK,

    // The probes' measurements; the thrown probe uses VX, VY and VZ.
    DROP_VZ,
    FASTEST,
    SLOWING,
    DISTANCE,
    RETREAT,
    PARTED;

    static final List<Slot> ALL = List.of(values());
    static final List<Slot> STATE = List.of(X, Y, Z, VX, VY, VZ);

    private final @Nullable Coefficient start;

    Slot() {
        this(null);
    }

    Slot(@Nullable Coefficient start) {
        this.start = start;
    }

    /** What the slot holds before the first step. */
    Field start(Bodies bodies) {
        if (this == PUSH_Z) {
            return bodies.get(Coefficient.GRAVITY).map(g -> -g);
        }
        return start == null ? Field.ZERO : bodies.get(start);
    }
}
