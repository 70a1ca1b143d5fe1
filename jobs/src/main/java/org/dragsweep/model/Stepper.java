package org.dragsweep.model;

/** A rule that takes position and velocity (p, v) to (p', w) over a time step h. */
public enum Stepper implements Labelled {
    EULER(Scheme.EULER, 1),
    SYMPLECTIC_EULER(Scheme.SYMPLECTIC_EULER, 1),
    KINEMATIC(Scheme.KINEMATIC, 1),
    DRAG_GRAVITY(Scheme.DRAG_GRAVITY, 1),
    LAGGED(Scheme.LAGGED, 1),
    MIDPOINT(Scheme.MIDPOINT, 2),
    HEUN(Scheme.HEUN, 2),
    RK4(Scheme.RK4, 4),
    EXPONENTIAL(Scheme.DAMPING_RULE, 1),
    BOX2D_2(Scheme.DAMPING_RULE, 1),
    BOX2D_3(Scheme.DAMPING_RULE, 1),
    GODOT(Scheme.DAMPING_RULE, 1),
    PHYSX(Scheme.DAMPING_RULE, 1);

    private final Scheme scheme;
    private final int order;

    Stepper(Scheme scheme, int order) {
        this.scheme = scheme;
        this.order = order;
    }

    public Scheme scheme() {
        return scheme;
    }

    /** How often a step works out the force. */
    public int evaluations() {
        return scheme == Scheme.RK4 ? 4 : scheme == Scheme.MIDPOINT || scheme == Scheme.HEUN ? 2 : 1;
    }

    /** The step in the symbols of docs/physics.md. */
    public String formula() {
        return switch (this) {
            case EULER -> "w = v + a(v) h; p' = p + v h";
            case SYMPLECTIC_EULER -> "w = v + a(v) h; p' = p + w h";
            case KINEMATIC -> "w = v + a(v) h; p' = p + (v + w) h / 2";
            case DRAG_GRAVITY -> "w = 2 u / (1 + z + sqrt((1 + z)² + 4 k h size(u))); p' = p + w h";
            case LAGGED -> "w = u / (1 + z + k size(v) h); p' = p + w h";
            case MIDPOINT -> "m = v + a(v) h / 2; w = v + a(m) h; p' = p + m h";
            case HEUN -> "e = v + a(v) h; w = v + (a(v) + a(e)) h / 2; p' = p + (v + e) h / 2";
            case RK4 -> "the classical Runge-Kutta method on (p, v)";
            case EXPONENTIAL -> "w = exp(-z) v + (1 - exp(-z)) F h / z; p' = p + w h";
            case BOX2D_2 -> "w = (v + F h) / (1 + z); p' = p + w h";
            case BOX2D_3 -> "w = v / (1 + z) + F h; p' = p + w h";
            case GODOT -> "w = max(0, 1 - z) v + F h; p' = p + w h";
            case PHYSX -> "w = max(0, 1 - z) (v + F h); p' = p + w h";
        };
    }

    /** The order of the velocity's error in a fall with linear drag b. */
    public int order(double b) {
        return this == LAGGED && b == 0 ? 2 : order;
    }

    /** R(z): the factor that one step applies to a velocity error under linear drag, with z = b h. It is a damping rule's α. */
    public double amplification(double z) {
        return switch (this) {
            case EULER, SYMPLECTIC_EULER, KINEMATIC -> 1 - z;
            case DRAG_GRAVITY, LAGGED, BOX2D_2, BOX2D_3 -> 1 / (1 + z);
            case MIDPOINT, HEUN -> 1 - z * (1 - z / 2);
            case RK4 -> 1 - z * (1 - z / 2 * (1 - z / 3 * (1 - z / 4)));
            case GODOT, PHYSX -> Math.max(0, 1 - z);
            case EXPONENTIAL -> StrictMath.exp(-z);
        };
    }

    /** A damping rule's β: the share of a step's impulse that reaches the velocity. */
    public double impulseShare(double z) {
        return switch (this) {
            case BOX2D_2, PHYSX -> amplification(z);
            case EXPONENTIAL -> z == 0 ? 1 : -StrictMath.expm1(-z) / z;
            default -> 1;
        };
    }

    @Override
    public String label() {
        return Labelled.hyphenated(this);
    }
}
