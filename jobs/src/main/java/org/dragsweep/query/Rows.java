package org.dragsweep.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a table a row at a time. A cell is null, a number, a Boolean, or anything else that is shown as text. */
public interface Rows {
    void start(List<String> columns);

    void add(List<@Nullable Object> row);

    void finish();
}
