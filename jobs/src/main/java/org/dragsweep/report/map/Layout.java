package org.dragsweep.report.map;

import java.awt.Rectangle;

/** Where a map's panels go, in pixels: in rows, as nearly full as they can be. */
record Layout(int panels, int columns, int left, int top, int panelWidth, int panelHeight) {
    static final int MARGIN = 32;

    private static final int GAP = 76;

    /** Under a panel: the ticks, the axis's title, and the heading of the panel below. */
    private static final int UNDER = 92;

    private static final int OVER = 56;

    static Layout of(MapPlan plan, Pen pen, int titleHeight) {
        int panels = plan.panels().size();
        boolean strip = plan.y().column().isEmpty();
        int columns = strip ? 1 : panels <= 3 ? panels : panels == 4 ? 2 : panels <= 9 ? 3 : 4;
        int labels = plan.y().ticks().stream()
                .mapToInt(tick -> pen.width(tick.label(), Pen.SMALL))
                .max()
                .orElse(0);
        int width = strip ? 1200 : columns == 1 ? 900 : columns == 2 ? 720 : 540;
        return new Layout(
                panels,
                columns,
                MARGIN + (strip ? 0 : 60 + labels),
                MARGIN + titleHeight + OVER,
                width,
                strip ? 96 : width * 5 / 6);
    }

    Rectangle panel(int index) {
        return new Rectangle(
                left + index % columns * (panelWidth + GAP),
                top + index / columns * (panelHeight + UNDER + OVER),
                panelWidth,
                panelHeight);
    }

    boolean startsRow(int index) {
        return index % columns == 0;
    }

    /** Where the legend can start. */
    int right() {
        return left + columns * (panelWidth + GAP) - GAP / 3;
    }

    int bottom() {
        return panel(panels - 1).y + panelHeight + UNDER;
    }
}
