package org.dragsweep.report;

/** The rows of a table that meet an SQL condition. */
public record Selection(String table, String condition) {
    public static final Selection RESULTS = new Selection("results", "true");
    public static final Selection BOUNDARIES = new Selection("boundaries", "true");

    /** The line break ends any comment in a user's condition. */
    public Selection where(String also) {
        return new Selection(table, condition + " AND (" + also + "\n)");
    }

    /** The FROM and WHERE clauses, with a space on each side. */
    public String from() {
        return " FROM " + table + " WHERE " + condition + " ";
    }
}
