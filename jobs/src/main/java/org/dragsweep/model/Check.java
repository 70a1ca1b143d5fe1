package org.dragsweep.model;

/** The five checks that a configuration's stepper is put through with probe bodies. */
public enum Check implements Labelled {
    EXACT_FALL(Column.CHECK_EXACT_FALL),
    STIFF(Column.CHECK_STIFF),
    ORDER(Column.CHECK_ORDER),
    LIMITS(Column.CHECK_LIMITS),
    SPACE(Column.CHECK_SPACE);

    private final Column verdict;

    Check(Column verdict) {
        this.verdict = verdict;
    }

    public Column verdict() {
        return verdict;
    }

    @Override
    public String label() {
        return Labelled.hyphenated(this);
    }
}
