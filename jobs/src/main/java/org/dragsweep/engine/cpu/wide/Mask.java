package org.dragsweep.engine.cpu.wide;

/** One truth in each lane. */
public final class Mask {
    private final PassWriter pass;
    private final int position;

    Mask(PassWriter pass, int position) {
        this.pass = pass;
        this.position = position;
    }

    int position() {
        return position;
    }

    boolean is(boolean value) {
        return pass.is(position, Op.TRUTH, value ? 1 : 0);
    }

    public Mask and(Mask other) {
        return is(false) || other.is(true) ? this : other.is(false) || is(true) ? other : apply(Op.AND, other);
    }

    public Mask or(Mask other) {
        return is(true) || other.is(false) ? this : other.is(true) || is(false) ? other : apply(Op.OR, other);
    }

    public Mask not() {
        return is(true) || is(false) ? pass.truth(is(false)) : new Mask(pass, pass.append(Op.NOT, 0, position));
    }

    public Wide choose(Wide then, Wide otherwise) {
        if (is(true) || then.position() == otherwise.position()) {
            return then;
        }
        return is(false)
                ? otherwise
                : new Wide(pass, pass.append(Op.BLEND, 0, otherwise.position(), then.position(), position));
    }

    public Wide choose(double then, Wide otherwise) {
        return choose(pass.constant(then), otherwise);
    }

    public Wide choose(double then, double otherwise) {
        return choose(then, pass.constant(otherwise));
    }

    private Mask apply(Op op, Mask other) {
        return new Mask(pass, pass.append(op, 0, position, other.position));
    }
}
