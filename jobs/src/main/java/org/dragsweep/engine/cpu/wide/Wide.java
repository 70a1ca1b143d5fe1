package org.dragsweep.engine.cpu.wide;

/**
 * One real number in each lane. Operations with a known 0 or 1 are dropped; on finite numbers that can change nothing
 * but the sign of a zero.
 */
public final class Wide {
    private final PassWriter pass;
    private final int position;

    Wide(PassWriter pass, int position) {
        this.pass = pass;
        this.position = position;
    }

    int position() {
        return position;
    }

    /** Whether this is known, before the pass runs, to be the given value. */
    public boolean is(double value) {
        return pass.is(position, Op.CONSTANT, value);
    }

    public Wide plus(Wide other) {
        return is(0) ? other : other.is(0) ? this : apply(Op.ADD, other);
    }

    public Wide plus(double other) {
        return plus(pass.constant(other));
    }

    public Wide minus(Wide other) {
        return other.is(0) ? this : apply(Op.SUB, other);
    }

    public Wide times(Wide other) {
        return is(0) || other.is(1) ? this : other.is(0) || is(1) ? other : apply(Op.MUL, other);
    }

    public Wide times(double other) {
        return times(pass.constant(other));
    }

    public Wide over(Wide other) {
        return is(0) || other.is(1) ? this : apply(Op.DIV, other);
    }

    public Wide over(double other) {
        return over(pass.constant(other));
    }

    public Wide negated() {
        return pass.constant(0).minus(this);
    }

    public Wide squared() {
        return times(this);
    }

    public Wide abs() {
        return is(0) ? this : new Wide(pass, pass.append(Op.ABS, 0, position));
    }

    public Wide sqrt() {
        return is(0) ? this : new Wide(pass, pass.append(Op.SQRT, 0, position));
    }

    /** The other where it is greater, so a NaN is passed over. That is far cheaper than Java's own maximum. */
    public Wide raisedTo(Wide other) {
        return other.above(this).choose(other, this);
    }

    public Mask below(Wide other) {
        boolean never =
                position == other.position || is(Double.POSITIVE_INFINITY) || other.is(Double.NEGATIVE_INFINITY);
        return never ? pass.truth(false) : compare(Op.LT, other);
    }

    public Mask below(double other) {
        return below(pass.constant(other));
    }

    public Mask above(Wide other) {
        return other.below(this);
    }

    public Mask above(double other) {
        return above(pass.constant(other));
    }

    public Mask atMost(Wide other) {
        return other.is(Double.NEGATIVE_INFINITY) ? pass.truth(false) : compare(Op.LE, other);
    }

    public Mask atLeast(Wide other) {
        return other.atMost(this);
    }

    public Mask equalTo(Wide other) {
        return is(0) && other.is(0) ? pass.truth(true) : compare(Op.EQ, other);
    }

    private Wide apply(Op op, Wide other) {
        return new Wide(pass, pass.append(op, 0, position, other.position));
    }

    private Mask compare(Op op, Wide other) {
        return new Mask(pass, pass.append(op, 0, position, other.position));
    }
}
