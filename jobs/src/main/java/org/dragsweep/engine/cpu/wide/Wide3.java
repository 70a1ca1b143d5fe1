package org.dragsweep.engine.cpu.wide;

import java.util.function.UnaryOperator;

/** One vector in space in each lane. */
public record Wide3(Wide x, Wide y, Wide z) {
    public static Wide3 all(Wide value) {
        return new Wide3(value, value, value);
    }

    public Wide3 map(UnaryOperator<Wide> operation) {
        return new Wide3(operation.apply(x), operation.apply(y), operation.apply(z));
    }

    public Wide3 plus(Wide3 other) {
        return new Wide3(x.plus(other.x), y.plus(other.y), z.plus(other.z));
    }

    public Wide3 minus(Wide3 other) {
        return new Wide3(x.minus(other.x), y.minus(other.y), z.minus(other.z));
    }

    /** Axis by axis. */
    public Wide3 times(Wide3 other) {
        return new Wide3(x.times(other.x), y.times(other.y), z.times(other.z));
    }

    public Wide3 times(Wide factor) {
        return times(all(factor));
    }

    /** Axis by axis. */
    public Wide3 over(Wide3 other) {
        return new Wide3(x.over(other.x), y.over(other.y), z.over(other.z));
    }

    public Wide dot(Wide3 other) {
        return x.times(other.x).plus(y.times(other.y)).plus(z.times(other.z));
    }

    public Wide squared() {
        return dot(this);
    }

    public Wide length() {
        return squared().sqrt();
    }
}
