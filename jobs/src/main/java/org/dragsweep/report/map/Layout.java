package org.dragsweep.report.map;

import java.awt.Rectangle;
import java.util.List;

/**
 * Where a map's panels go, in pixels: in rows, as nearly full as they can be.
 *
 * @param upright the height of the labels under a panel if they must be turned to fit, and otherwise 0
 */
record Layout(int panels, int columns, int left, int top, int panelWidth, int panelHeight, int upright) {
    static final int MARGIN = 32;

    private static final int GAP = 96;

    /** Under a panel: the ticks, the axis's title, and the heading of the panel below. */
    private static final int UNDER = 92;

    private static final int OVER = 56;

    /** What a listed value needs along its axis for a label of its own. */
    private static final int LABEL_PITCH = 27;

    static Layout of(MapPlan plan, Pen pen, int titleHeight) {
        int panels = plan.panels().size();
        boolean strip = plan.y().column().isEmpty();
        int columns = strip ? 1 : panels <= 3 ? panels : panels == 4 ? 2 : panels <= 9 ? 3 : 4;
        int usual = strip ? 1200 : columns == 1 ? 900 : columns == 2 ? 720 : 540;
        List<Tick> across = plan.x().ticks();
        int width = Math.max(usual, least(plan.x()));
        int widest = widest(across, pen);
        boolean crowded = plan.x().spacing() == Spacing.LISTED && (widest + 12) * across.size() > width;
        return new Layout(
                panels,
                columns,
                MARGIN + (strip ? 24 : 60 + widest(plan.y().ticks(), pen)),
                MARGIN + titleHeight + OVER,
                width,
                strip ? 96 : Math.max(usual * 5 / 6, least(plan.y())),
                crowded ? widest : 0);
    }

    private static int least(BinnedAxis axis) {
        return axis.spacing() == Spacing.LISTED ? LABEL_PITCH * axis.ticks().size() : 0;
    }

    private static int widest(List<Tick> ticks, Pen pen) {
        return ticks.stream()
                .mapToInt(tick -> pen.width(tick.label(), Pen.SMALL))
                .max()
                .orElse(0);
    }

    Rectangle panel(int index) {
        return new Rectangle(
                left + index % columns * (panelWidth + GAP),
                top + index / columns * (panelHeight + upright + UNDER + OVER),
                panelWidth,
                panelHeight);
    }

    boolean startsRow(int index) {
        return index % columns == 0;
    }

    /** Where the legend can start. */
    int right() {
        return left + columns * (panelWidth + GAP) - GAP / 2;
    }

    int bottom() {
        return panel(panels - 1).y + panelHeight + upright + UNDER;
    }
}
