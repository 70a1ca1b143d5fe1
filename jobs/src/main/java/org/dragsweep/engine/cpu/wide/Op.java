package org.dragsweep.engine.cpu.wide;

/** The operations of a pass. */
enum Op {
    CONSTANT,
    LOAD,
    ADD,
    SUB,
    MUL,
    DIV,
    ABS,
    SQRT,
    /** Of (otherwise, then, mask). */
    BLEND,
    /** A mask that is the same in every lane. It is always folded away. */
    TRUTH,
    LT,
    LE,
    EQ,
    AND,
    OR,
    NOT,
    STORE,
    /** Skips to the matching END unless the mask is set in some lane. */
    IF_ANY,
    END,
    /** Makes the pass return true unless the mask is set in every lane. */
    EXPECT;

    boolean givesMask() {
        return compareTo(TRUTH) >= 0 && !isStatement();
    }

    boolean isStatement() {
        return compareTo(STORE) >= 0;
    }
}
