package org.dragsweep.report.map;

import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;

/** The line along which a field over a map's cells turns positive, by marching squares between their middles. */
final class Contour {
    private final double[] xs;
    private final double[] ys;
    private final ToDoubleBiFunction<Integer, Integer> field;

    /** The crossings that each is joined to. Whole lines are needed, since dashes restart with every piece. */
    private final Map<Point2D, List<Point2D>> links = new LinkedHashMap<>();

    private Contour(BinnedAxis x, BinnedAxis y, double[] cells, int offset) {
        this.xs = withEnds(x.middles());
        this.ys = withEnds(y.middles());
        this.field = (i, j) -> cells[offset + inside(j, y) * x.size() + inside(i, x)];
    }

    /** In the unit square, for the panel whose cells start at the offset. */
    static Path2D of(BinnedAxis x, BinnedAxis y, double[] cells, int offset) {
        Contour contour = new Contour(x, y, cells, offset);
        for (int i = 0; i <= x.size(); i++) {
            for (int j = 0; j <= y.size(); j++) {
                contour.march(i, j);
            }
        }
        return contour.path();
    }

    /** The outer cells are repeated on the frame, so that lines reach it, and a single row has them too. */
    private static double[] withEnds(double[] middles) {
        double[] nodes = new double[middles.length + 2];
        System.arraycopy(middles, 0, nodes, 1, middles.length);
        nodes[nodes.length - 1] = 1;
        return nodes;
    }

    private static int inside(int node, BinnedAxis axis) {
        return Math.max(0, Math.min(axis.size() - 1, node - 1));
    }

    private void march(int i, int j) {
        List<Point2D> crossings = new ArrayList<>();
        cross(i, j, i + 1, j, crossings);
        cross(i + 1, j, i + 1, j + 1, crossings);
        cross(i, j + 1, i + 1, j + 1, crossings);
        cross(i, j, i, j + 1, crossings);
        for (int first = 0; first + 1 < crossings.size(); first += 2) {
            Point2D a = crossings.get(first);
            Point2D b = crossings.get(first + 1);
            if (!a.equals(b)) {
                neighbours(a).add(b);
                neighbours(b).add(a);
            }
        }
    }

    private void cross(int i, int j, int nextI, int nextJ, List<Point2D> crossings) {
        double here = field.applyAsDouble(i, j);
        double there = field.applyAsDouble(nextI, nextJ);
        double share = here / (here - there);
        if ((here > 0) != (there > 0) && !Double.isNaN(share)) {
            crossings.add(new Point2D.Double(between(xs[i], xs[nextI], share), between(ys[j], ys[nextJ], share)));
        }
    }

    private static double between(double from, double to, double share) {
        return share == 1 ? to : from + share * (to - from);
    }

    private List<Point2D> neighbours(Point2D point) {
        return links.computeIfAbsent(point, key -> new ArrayList<>());
    }

    /** Open lines are followed from an end, and then the closed ones from anywhere. */
    private Path2D path() {
        Path2D path = new Path2D.Double();
        for (int degree = 1; degree <= 2; degree++) {
            for (Point2D start : links.keySet()) {
                if (neighbours(start).size() == degree) {
                    follow(start, path);
                }
            }
        }
        return path;
    }

    private void follow(Point2D start, Path2D path) {
        path.moveTo(start.getX(), start.getY());
        for (Point2D at = start; !neighbours(at).isEmpty(); ) {
            Point2D next = neighbours(at).remove(0);
            neighbours(next).remove(at);
            path.lineTo(next.getX(), next.getY());
            at = next;
        }
    }
}
