package org.dragsweep.engine.cpu;

import org.dragsweep.engine.cpu.wide.Mask;
import org.dragsweep.engine.cpu.wide.PassWriter;
import org.dragsweep.engine.cpu.wide.Wide;
import org.dragsweep.engine.cpu.wide.Wide3;

/**
 * A body after the floor, the right wall and the left wall have acted on it. The twin of {@code cuda/walls.cuh}.
 *
 * @param putBack whether any of them moved it
 * @param onFloor whether the floor moved it, or it lies exactly on the floor
 */
record Walls(Wide3 position, Wide3 velocity, Mask putBack, Mask onFloor) {
    private record Coordinate(Wide position, Wide velocity) {}

    static Walls act(PassWriter pass, Wide3 q, Wide3 w) {
        Wide floor = pass.load(Slot.FLOOR);
        Mask under = q.z().below(floor);
        Coordinate z = bounce(pass, new Coordinate(q.z(), w.z()), floor, under);

        Wide right = pass.load(Slot.RIGHT);
        Mask pastRight = q.x().above(right);
        Coordinate x = bounce(pass, new Coordinate(q.x(), w.x()), right, pastRight);

        Wide left = pass.load(Slot.LEFT);
        Mask pastLeft = x.position().below(left);
        x = bounce(pass, x, left, pastLeft);

        return new Walls(
                new Wide3(x.position(), q.y(), z.position()),
                new Wide3(x.velocity(), w.y(), z.velocity()),
                under.or(pastRight).or(pastLeft),
                q.z().atMost(floor));
    }

    private static Coordinate bounce(PassWriter pass, Coordinate body, Wide wall, Mask past) {
        Wide velocity = body.velocity().times(pass.load(Slot.REBOUND));
        Wide position = wall.plus(pass.load(Slot.MIRROR).times(wall.minus(body.position())));
        Wide restSpeed = pass.load(Slot.REST_SPEED);
        if (!restSpeed.is(0)) {
            Mask rests = velocity.abs().below(restSpeed);
            velocity = rests.choose(0, velocity);
            position = rests.choose(wall, position);
        }
        return new Coordinate(past.choose(position, body.position()), past.choose(velocity, body.velocity()));
    }
}
