package org.dragsweep.report.map;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import org.dragsweep.report.Words;

/** A map's colours, and the key to them that stands at its right. */
final class Legend {
    private static final int ROW = 40;
    private static final int SWATCH = 44;
    private static final int BAR = 330;
    private static final String NO_VALUE = "no value";

    /** One of theory's boundaries. */
    record Line(String label, boolean dashed) {}

    private final Layer layer;
    private final ColourScale scale;
    private final boolean holes;
    private final List<Line> lines;

    Legend(Layer layer, double[] values, List<Line> lines) {
        this.layer = layer;
        this.scale = ColourScale.fitting(values);
        this.holes = Arrays.stream(values).anyMatch(Double::isNaN);
        this.lines = lines;
    }

    Color colour(double value) {
        if (Double.isNaN(value)) {
            return Color.WHITE;
        }
        return layer.classes().isEmpty()
                ? scale.colour(value)
                : Color.decode(layer.classes().get((int) value).colour());
    }

    int width(Pen pen) {
        return Math.max(pen.width(Words.title(layer.column()), Pen.HEADING), lines.isEmpty() ? 180 : 250);
    }

    int height() {
        int colours = layer.classes().isEmpty()
                ? BAR + ROW / 2
                : ROW * layer.classes().size();
        return colours + ROW * (lines.size() + (holes ? 1 : 0)) + ROW / 2;
    }

    /** The heading goes above the top, in line with those of the panels. */
    void draw(Pen pen, int left, int top) {
        pen.text(Words.title(layer.column()), Pen.HEADING, left, top - 26, Pen.LEFT);
        int y = top;
        if (layer.classes().isEmpty()) {
            drawBar(pen, left, top);
            y += BAR + ROW / 2;
        }
        for (Layer.Swatch swatch : layer.classes()) {
            drawSwatch(pen, Color.decode(swatch.colour()), swatch.label(), left, y);
            y += ROW;
        }
        if (holes) {
            drawSwatch(pen, Color.WHITE, NO_VALUE, left, y);
            y += ROW;
        }
        for (Line line : lines) {
            pen.theory(new Line2D.Double(left, y + 30, left + SWATCH, y + 30), line.dashed());
            pen.text(line.label(), Pen.SMALL, left + SWATCH + 14, y + 30, Pen.LEFT);
            y += ROW;
        }
    }

    private static void drawSwatch(Pen pen, Color colour, String label, int left, int top) {
        pen.fill(colour, left, top, left + SWATCH, top + 28);
        pen.frame(new Rectangle2D.Double(left, top, SWATCH, 28));
        pen.text(label, Pen.SMALL, left + SWATCH + 14, top + 14, Pen.LEFT);
    }

    private void drawBar(Pen pen, int left, int top) {
        double step = (double) BAR / scale.colours().size();
        for (int i = 0; i < scale.colours().size(); i++) {
            double bottom = top + BAR - i * step;
            pen.fill(Color.decode(scale.colours().get(i)), left, bottom - step, left + SWATCH, bottom);
        }
        pen.frame(new Rectangle2D.Double(left, top, SWATCH, BAR));
        for (Tick tick : scale.ticks()) {
            double y = top + BAR * (1 - tick.at());
            pen.rule(left + SWATCH, y, left + SWATCH + (tick.label().isEmpty() ? 4 : 8), y);
            pen.text(tick.label(), Pen.SMALL, left + SWATCH + 14, y, Pen.LEFT);
        }
    }
}
