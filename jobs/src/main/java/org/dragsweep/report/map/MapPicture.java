package org.dragsweep.report.map;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.dragsweep.model.Column;
import org.dragsweep.report.Results;

/** A map as an image. It is drawn in Java2D, since chart libraries give a heat map category axes, not log ones. */
public final class MapPicture {
    /** Each is positive beyond one of theory's boundaries, for the worst of a cell's rows. */
    private static final List<String> THEORY_FIELDS =
            List.of("max(-theory_amplification)", "max(abs(theory_amplification)) - 1");

    private static final List<Legend.Line> THEORY_LINES =
            List.of(new Legend.Line("theory: ringing", true), new Legend.Line("theory: unstable", false));

    private static final int TITLE_LINE = 42;
    private static final int CAPTION_LINE = 30;
    private static final int TITLE_WIDTH = 1200;

    private final MapPlan plan;
    private final double[] values;

    /** By kind of line, and then by panel. */
    private final List<List<Path2D>> contours = new ArrayList<>();

    private final Legend legend;
    private final Layout layout;
    private final List<String> title;
    private final String caption;

    public MapPicture(Results results, MapPlan plan) throws SQLException {
        boolean theory = results.stores(Column.THEORY_AMPLIFICATION);
        List<String> aggregates = new ArrayList<>(List.of(plan.layer().aggregateSql()));
        aggregates.addAll(theory ? THEORY_FIELDS : List.of());
        double[][] fields = plan.cells().aggregate(results, aggregates);
        List<Legend.Line> drawn = new ArrayList<>();
        for (int kind = 0; kind + 1 < fields.length; kind++) {
            double[] field = fields[kind + 1];
            contours.add(IntStream.range(0, plan.panels().size())
                    .mapToObj(panel -> Contour.of(plan.x(), plan.y(), field, firstCell(plan, panel)))
                    .toList());
            if (contours.get(kind).stream().anyMatch(path -> path.getCurrentPoint() != null)) {
                drawn.add(THEORY_LINES.get(kind));
            }
        }
        this.plan = plan;
        this.values = fields[0];
        this.legend = new Legend(plan.layer(), values, drawn);
        this.title = Pen.ruler().wrap(results.sweep().name(), Pen.TITLE, TITLE_WIDTH).stream()
                .limit(3)
                .toList();
        this.layout = Layout.of(plan, Pen.ruler(), title.size() * TITLE_LINE);
        this.caption = plan.caption()
                + (theory ? "" : " Theory's lines need the column theory_amplification, which was not stored.")
                + results.caveat().map(caveat -> " Warning: " + caveat + ".").orElse("");
    }

    private static int firstCell(MapPlan plan, int panel) {
        return panel * plan.x().size() * plan.y().size();
    }

    public String caption() {
        return caption;
    }

    public BufferedImage draw() {
        int width = layout.right() + legend.width(Pen.ruler()) + Layout.MARGIN;
        List<String> captionLines = Pen.ruler().wrap(caption, Pen.SMALL, width - 2 * Layout.MARGIN);
        int captionTop = Math.max(layout.bottom(), layout.top() + legend.height()) + CAPTION_LINE;
        int height = captionTop + captionLines.size() * CAPTION_LINE + Layout.MARGIN / 2;
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        Pen pen = new Pen(image);
        pen.fill(Color.WHITE, 0, 0, width, height);
        for (int i = 0; i < title.size(); i++) {
            pen.text(title.get(i), Pen.TITLE, Layout.MARGIN, Layout.MARGIN + (i + 0.4) * TITLE_LINE, Pen.LEFT);
        }
        for (int panel = 0; panel < layout.panels(); panel++) {
            drawCells(pen, panel);
            drawTheory(pen, panel);
            drawAxes(pen, panel);
        }
        legend.draw(pen, layout.right(), layout.top());
        for (int i = 0; i < captionLines.size(); i++) {
            pen.text(captionLines.get(i), Pen.SMALL, Layout.MARGIN, captionTop + i * CAPTION_LINE, Pen.LEFT);
        }
        return image;
    }

    private void drawCells(Pen pen, int panel) {
        Rectangle box = layout.panel(panel);
        double[] xs = plan.x().borders();
        double[] ys = plan.y().borders();
        int cell = firstCell(plan, panel);
        for (int j = 0; j < plan.y().size(); j++) {
            for (int i = 0; i < plan.x().size(); i++) {
                pen.fill(
                        legend.colour(values[cell++]),
                        box.x + xs[i] * box.width,
                        box.getMaxY() - ys[j + 1] * box.height,
                        box.x + xs[i + 1] * box.width,
                        box.getMaxY() - ys[j] * box.height);
            }
        }
    }

    private void drawTheory(Pen pen, int panel) {
        Rectangle box = layout.panel(panel);
        AffineTransform toPixels = new AffineTransform(box.width, 0, 0, -box.height, box.x, box.getMaxY());
        for (int kind = 0; kind < contours.size(); kind++) {
            pen.theory(
                    toPixels.createTransformedShape(contours.get(kind).get(panel)),
                    THEORY_LINES.get(kind).dashed());
        }
    }

    private void drawAxes(Pen pen, int panel) {
        Rectangle box = layout.panel(panel);
        pen.frame(box);
        pen.text(plan.panels().bins().get(panel).label(), Pen.HEADING, box.x, box.y - 26, Pen.LEFT);
        pen.text(uniformity(panel), Pen.SMALL, box.getMaxX(), box.y - 25, Pen.RIGHT);
        double free = Double.NEGATIVE_INFINITY;
        for (Tick tick : plan.x().ticks()) {
            double x = box.x + tick.at() * box.width;
            double half = pen.width(tick.label(), Pen.SMALL) / 2.0;
            pen.rule(x, box.getMaxY(), x, box.getMaxY() + length(tick));
            if (layout.upright() > 0) {
                pen.upwardText(tick.label(), Pen.SMALL, x, box.getMaxY() + 16, Pen.RIGHT);
            } else if (half > 0 && x - half > free) {
                pen.text(tick.label(), Pen.SMALL, x, box.getMaxY() + 27, Pen.CENTRE);
                free = x + half + 12;
            }
        }
        pen.text(plan.x().title(), Pen.LABEL, box.getCenterX(), box.getMaxY() + layout.upright() + 66, Pen.CENTRE);
        for (Tick tick : plan.y().ticks()) {
            double y = box.getMaxY() - tick.at() * box.height;
            pen.rule(box.x - length(tick), y, box.x, y);
            if (layout.startsRow(panel)) {
                pen.text(tick.label(), Pen.SMALL, box.x - 15, y, Pen.RIGHT);
            }
        }
        if (layout.startsRow(panel)) {
            pen.upwardText(plan.y().title(), Pen.LABEL, Layout.MARGIN + 12, box.getCenterY(), Pen.CENTRE);
        }
    }

    /** A panel of one colour would otherwise look as if it had not been drawn. */
    private String uniformity(int panel) {
        double[] distinct = Arrays.stream(values, firstCell(plan, panel), firstCell(plan, panel + 1))
                .filter(value -> !Double.isNaN(value))
                .distinct()
                .limit(2)
                .toArray();
        return distinct.length == 1 ? "every cell: " + plan.layer().name(distinct[0]) : "";
    }

    private static int length(Tick tick) {
        return tick.label().isEmpty() ? 5 : 10;
    }
}
