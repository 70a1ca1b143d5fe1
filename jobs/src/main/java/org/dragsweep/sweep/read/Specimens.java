package org.dragsweep.sweep.read;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.dragsweep.physics.Coefficient;
import org.dragsweep.physics.Model;
import org.dragsweep.physics.Specimen;
import org.dragsweep.sweep.Configurations;
import org.dragsweep.sweep.Grid;
import org.dragsweep.sweep.Parameter;
import org.dragsweep.sweep.Quantities;

/** Chooses the bodies on which a sweep's rules are tried: the first, the last, and some between. */
final class Specimens {
    private static final int MOST = 8;

    private Specimens() {}

    static List<Specimen> of(Grid grid) {
        LongStream ids = grid.size() <= MOST
                ? LongStream.range(0, grid.size())
                : LongStream.concat(LongStream.of(0, grid.size() - 1), new Random(1).longs(MOST - 2, 0, grid.size()));
        return ids.mapToObj(id -> of(grid.single(id).configurations()))
                .distinct()
                .toList();
    }

    private static Specimen of(Configurations lone) {
        Map<String, Double> inputs = new HashMap<>();
        for (String name : lone.definitions().model().parameters()) {
            String input = Model.input(name);
            inputs.put(input, lone.get(lone.definitions().reading(input)).values()[0]);
        }
        Map.of(
                        Coefficient.FLOOR, Quantities.FLOOR_LIMIT,
                        Coefficient.LEFT, Quantities.LEFT_LIMIT,
                        Coefficient.RIGHT, Quantities.RIGHT_LIMIT,
                        Coefficient.REBOUND,
                                Quantities.of(Parameter.RESTITUTION).negated())
                .forEach((wall, quantity) ->
                        inputs.put(wall.label(), lone.get(quantity).values()[0]));
        return new Specimen(inputs);
    }
}
