package org.dragsweep.sweep;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import org.dragsweep.grid.Field;
import org.dragsweep.grid.Shape;
import org.dragsweep.model.Parameter;
import org.dragsweep.model.Timing;

/**
 * The product of a sweep's axes. It is never written out: an id is a number whose digits are positions on the swept
 * axes, in the order of {@link Parameter}.
 */
public final class Grid {
    /** Rows in a box: enough threads to fill a large GPU, and a good size for a Parquet row group. */
    public static final int BOX_ROWS = 1 << 17;

    private final Map<Parameter, Axis> axes;
    private final List<Parameter> swept;
    private final long[] strides;
    private final long size;

    /** The number of leading dimensions that pick a kernel, and along which no box extends. */
    private final int kernelRank;

    Grid(Map<Parameter, Axis> axes) {
        this.axes = Collections.unmodifiableMap(new TreeMap<>(axes));
        this.swept = this.axes.keySet().stream()
                .filter(parameter -> axis(parameter).size() > 1)
                .toList();
        this.strides = new long[swept.size()];
        long product = 1;
        for (int d = strides.length - 1; d >= 0; d--) {
            strides[d] = product;
            product = Math.multiplyExact(product, length(d));
        }
        this.size = product;
        this.kernelRank = (int) swept.stream().filter(Grid::picksKernel).count();
    }

    private static boolean picksKernel(Parameter parameter) {
        return parameter.compareTo(Parameter.DRAG_LAW) <= 0;
    }

    public long size() {
        return size;
    }

    /** The parameters that the sweep gives, swept or not. */
    public Map<Parameter, Axis> axes() {
        return axes;
    }

    public Axis axis(Parameter parameter) {
        Axis axis = axes.get(parameter);
        return axis != null ? axis : new ListAxis(parameter, parameter.defaultValue());
    }

    /** The parameters with more than one value, slowest first. */
    public List<Parameter> swept() {
        return swept;
    }

    public int rank() {
        return strides.length;
    }

    public int length(int dimension) {
        return axis(swept.get(dimension)).size();
    }

    /** How far apart the ids of neighbours along a dimension are. */
    public long stride(int dimension) {
        return strides[dimension];
    }

    private int digit(long id, int dimension) {
        return (int) (id / strides[dimension] % length(dimension));
    }

    /** The value that the sweep gives a parameter at an id, or its default. */
    public double given(Parameter parameter, long id) {
        int dimension = swept.indexOf(parameter);
        return axis(parameter).value(dimension < 0 ? 0 : digit(id, dimension));
    }

    public double steps(long id) {
        return axes.containsKey(Parameter.STEPS)
                ? given(Parameter.STEPS, id)
                : Timing.stepsFor(given(Parameter.DURATION, id), given(Parameter.DT, id));
    }

    public Box single(long id) {
        return box(id, id + 1, 1);
    }

    /** Cuts a range of ids into boxes, one at a time. */
    public Iterable<Box> boxes(long firstId, long endId, int mostRows) {
        return () -> new Iterator<>() {
            private long next = firstId;

            @Override
            public boolean hasNext() {
                return next < endId;
            }

            @Override
            public Box next() {
                Box box = box(next, endId, mostRows);
                next = box.endId();
                return box;
            }
        };
    }

    /** The largest box that starts at an id: a stretch of one axis, and the whole of every faster one. */
    private Box box(long firstId, long endId, int mostRows) {
        if (firstId < 0 || firstId >= endId || endId > size) {
            throw new NoSuchElementException("ids " + firstId + " to " + endId + " in a grid of " + size);
        }
        int[] lengths = new int[rank()];
        Arrays.fill(lengths, 1);
        for (int d = rank() - 1; d >= kernelRank; d--) {
            long ahead = Math.min(length(d) - digit(firstId, d), (endId - firstId) / strides[d]);
            long fitting = mostRows / strides[d];
            // Equal pieces, so that no sliver is left at the end of the axis.
            long pieces = (ahead + fitting - 1) / fitting;
            lengths[d] = (int) ((ahead + pieces - 1) / pieces);
            if (lengths[d] < length(d)) {
                break;
            }
        }
        Shape shape = new Shape(lengths);
        Map<Parameter, Field> fields = new EnumMap<>(Parameter.class);
        axes.forEach((parameter, axis) -> {
            int d = swept.indexOf(parameter);
            fields.put(
                    parameter,
                    d < 0
                            ? Field.constant(axis.value(0))
                            : new Field(shape.along(d), axis.values(digit(firstId, d), lengths[d])));
        });
        return new Box(firstId, new Configurations(shape, fields));
    }

    /** Every combination of the axes' extremes. A quantity that is monotonic in each parameter has its own among them. */
    public Configurations corners() {
        List<Parameter> varied =
                swept.stream().filter(parameter -> !picksKernel(parameter)).toList();
        Shape shape = new Shape(varied.stream()
                .mapToInt(parameter -> axis(parameter).extremes().length)
                .toArray());
        Map<Parameter, Field> fields = new EnumMap<>(Parameter.class);
        axes.forEach((parameter, axis) -> {
            int d = varied.indexOf(parameter);
            fields.put(parameter, d < 0 ? Field.constant(axis.value(0)) : new Field(shape.along(d), axis.extremes()));
        });
        return new Configurations(shape, fields);
    }
}
