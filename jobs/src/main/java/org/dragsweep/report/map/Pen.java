package org.dragsweep.report.map;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;

/** Text, lines and boxes in the map's one style. */
final class Pen {
    static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 32);
    static final Font HEADING = new Font(Font.SANS_SERIF, Font.BOLD, 26);
    static final Font LABEL = new Font(Font.SANS_SERIF, Font.PLAIN, 25);
    static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 22);

    static final double LEFT = 0;
    static final double CENTRE = 0.5;
    static final double RIGHT = 1;

    private static final Color INK = new Color(0x1c1c22);

    private final Graphics2D graphics;

    Pen(BufferedImage image) {
        graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    }

    /** For measuring text before the picture's size is known. */
    static Pen ruler() {
        return new Pen(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB));
    }

    int width(String text, Font font) {
        return graphics.getFontMetrics(font).stringWidth(text);
    }

    List<String> wrap(String text, Font font, int width) {
        List<String> lines = new ArrayList<>();
        for (String word : text.split("\\s+", -1)) {
            int last = lines.size() - 1;
            if (last >= 0 && width(lines.get(last) + " " + word, font) <= width) {
                lines.set(last, lines.get(last) + " " + word);
            } else {
                lines.add(word);
            }
        }
        return lines;
    }

    /** Centred on y, with the given share of its width to the left of x. */
    void text(String text, Font font, double x, double y, double alignment) {
        graphics.setFont(font);
        graphics.setColor(INK);
        graphics.drawString(text, (float) (x - alignment * width(text, font)), (float) (y + 0.36 * font.getSize()));
    }

    void upwardText(String text, Font font, double x, double y, double alignment) {
        AffineTransform level = graphics.getTransform();
        graphics.rotate(-Math.PI / 2, x, y);
        text(text, font, x, y, alignment);
        graphics.setTransform(level);
    }

    /** On whole pixels, so that neighbours neither blend nor leave a seam. */
    void fill(Color colour, double left, double top, double right, double bottom) {
        int x = (int) Math.round(left);
        int y = (int) Math.round(top);
        graphics.setColor(colour);
        graphics.fillRect(x, y, (int) Math.round(right) - x, (int) Math.round(bottom) - y);
    }

    void rule(double x, double y, double toX, double toY) {
        stroke(new Line2D.Double(x, y, toX, toY), INK, new BasicStroke(1.6f));
    }

    void frame(Rectangle2D box) {
        stroke(box, INK, new BasicStroke(1.6f));
    }

    /** With a white edge, to show on dark cells as on light ones. */
    void theory(Shape line, boolean dashed) {
        float[] dashes = dashed ? new float[] {12, 9} : null;
        stroke(line, Color.WHITE, new BasicStroke(5.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
        stroke(line, INK, new BasicStroke(2.8f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
    }

    private void stroke(Shape shape, Color colour, BasicStroke stroke) {
        graphics.setColor(colour);
        graphics.setStroke(stroke);
        graphics.draw(shape);
    }
}
