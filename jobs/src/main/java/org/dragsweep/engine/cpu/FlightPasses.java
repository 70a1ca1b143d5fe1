package org.dragsweep.engine.cpu;

import static org.dragsweep.engine.Thresholds.NOTICEABLE;
import static org.dragsweep.engine.Thresholds.TAU;

import java.util.function.Function;
import java.util.function.Supplier;
import org.dragsweep.engine.Thresholds;
import org.dragsweep.engine.cpu.wide.Mask;
import org.dragsweep.engine.cpu.wide.PassWriter;
import org.dragsweep.engine.cpu.wide.TwinPass;
import org.dragsweep.engine.cpu.wide.Wide;
import org.dragsweep.engine.cpu.wide.Wide3;

/**
 * A flight's step, as three short passes: the processor overlaps neighbouring vectors far better in a short loop than
 * in a long one. {@link #propose} changes no state, so a body that escapes can be taken out before the others go on.
 * The twin of {@code cuda/flight.cuh}.
 */
final class FlightPasses {
    final TwinPass start;
    final TwinPass propose;
    final TwinPass judge;
    final TwinPass commit;

    /** These also watch for what only counts late in a run. */
    final TwinPass judgeLate;

    final TwinPass commitLate;

    /** Runs between propose and commit in a body's last step. */
    final TwinPass judgeStall;

    private final Variant variant;

    FlightPasses(Variant variant) {
        this.variant = variant;
        this.start = variant.compile(FlightPasses::start);
        this.propose = variant.compile(this::propose);
        this.judge = variant.compile(pass -> judge(pass, false));
        this.judgeLate = variant.compile(pass -> judge(pass, true));
        this.commit = variant.compile(pass -> commit(pass, false));
        this.commitLate = variant.compile(pass -> commit(pass, true));
        this.judgeStall = variant.compile(this::judgeStall);
    }

    private static void start(PassWriter pass) {
        Wide speed2 = Triple.VELOCITY.load(pass).squared();
        Wide energy = energy(pass, speed2, pass.load(Slot.Z));
        pass.store(Slot.TOP_SPEED2, speed2);
        pass.store(Slot.TOP_ENERGY, energy);
        pass.store(Slot.START_ENERGY, energy);
    }

    private static Wide energy(PassWriter pass, Wide speed2, Wide z) {
        return speed2.times(0.5).plus(pass.load(Slot.GRAVITY).times(z));
    }

    private void propose(PassWriter pass) {
        Forces forces = new Forces(pass, variant.dragLaw());
        Wide3 v = Triple.VELOCITY.load(pass);
        Triple.ACCELERATION.store(pass, forces.judgedAcceleration(variant.scheme(), v));
        Step step = Step.take(pass, variant.scheme(), forces, v);
        Triple.NEW_VELOCITY.store(pass, step.velocity());
        Triple.NEW_POSITION.store(pass, Triple.POSITION.load(pass).plus(step.displacement()));
        Wide speed2 = step.velocity().squared();
        pass.store(Slot.W2, speed2);
        pass.expect(speed2.atMost(pass.load(Slot.ESCAPE2)));
    }

    private void judge(PassWriter pass, boolean late) {
        Forces forces = new Forces(pass, variant.dragLaw());
        Wide3 w = Triple.NEW_VELOCITY.load(pass);
        Wide3 next = forces.judgedAcceleration(variant.scheme(), w);
        Wide3 a = Triple.ACCELERATION.load(pass);
        Wide aa = a.squared();
        Wide ab = a.dot(next);
        pass.update(Slot.SUM_AA, sum -> sum.plus(aa));
        pass.update(Slot.SUM_AB, sum -> sum.plus(ab));

        Mask opposed = ab.below(0);
        Supplier<Mask> reverses = () -> {
            Wide noise2 = pass.load(Slot.NOISE2);
            return opposed.and(aa.above(noise2)).and(next.squared().above(noise2));
        };
        Runnable countReversals = () ->
                pass.update(Slot.REVERSALS, count -> count.plus(reverses.get().choose(1, 0)));
        if (!late) {
            pass.ifAny(opposed, countReversals);
            return;
        }
        pass.update(Slot.PEAK_AA, peak -> peak.raisedTo(aa));
        Wide3 v = Triple.VELOCITY.load(pass);
        Wide swing = forces.lift
                .abs()
                .times(2)
                .times(pass.load(Slot.H))
                .times(v.length().raisedTo(w.length()));
        Wide allowed = swing.plus(1).squared().times(1 + TAU);
        Mask grows = next.squared().above(allowed.times(aa).plus(pass.load(Slot.NOISE2)));
        Mask sideways = variant.uses(Slot.ON_FLOOR) ? opposes(a.x(), next.x()).or(opposes(a.y(), next.y())) : opposed;
        pass.ifAny(grows.or(opposed).or(sideways), () -> {
            Mask chatters = chatters(pass, a.x(), next.x(), v.x(), w.x())
                    .or(chatters(pass, a.y(), next.y(), v.y(), w.y()))
                    .and(pass.load(Slot.ON_FLOOR).above(0))
                    .and(forces.lift.equalTo(pass.constant(0)));
            Mask persists = reverses.get().and(holds(aa, next.squared()));
            pass.update(Slot.GREW, grew -> grows.or(chatters).or(persists).choose(1, grew));
            countReversals.run();
        });
    }

    private static Mask opposes(Wide a, Wide next) {
        return a.times(next).below(0);
    }

    private static Mask holds(Wide aa, Wide next2) {
        return next2.atLeast(aa.times(1 - TAU));
    }

    /** The step must have overshot. Under the vector law, one axis's acceleration can also change sign because of another. */
    private static Mask chatters(PassWriter pass, Wide a, Wide next, Wide v, Wide w) {
        return opposes(a, next)
                .and(opposes(w.minus(v), next))
                .and(holds(a.squared(), next.squared()))
                .and(a.squared().above(pass.load(Slot.NOISE2)))
                .and(w.minus(v).abs().above(v.abs().times(NOTICEABLE)));
    }

    private void commit(PassWriter pass, boolean late) {
        Walls walls = Walls.act(pass, Triple.NEW_POSITION.load(pass), Triple.NEW_VELOCITY.load(pass));
        Wide3 moved = walls.position().minus(Triple.POSITION.load(pass));
        Wide work = pass.load(Slot.WORK).plus(Triple.THRUST.load(pass).dot(moved));
        pass.store(Slot.WORK, work);
        Triple.POSITION.store(pass, walls.position());
        Triple.VELOCITY.store(pass, walls.velocity());

        // A bounce is a put-back after a step with no touch.
        Wide fresh = pass.constant(1).minus(pass.load(Slot.TOUCHING));
        pass.update(Slot.BOUNCES, count -> walls.putBack().choose(count.plus(fresh), count));
        pass.store(Slot.TOUCHING, walls.putBack().or(walls.onFloor()).choose(1, 0));

        Wide speed2 = walls.velocity().squared();
        Wide z = walls.position().z();
        pass.update(Slot.TOP_SPEED2, top -> top.raisedTo(speed2));
        pass.update(Slot.TOP_ENERGY, top -> top.raisedTo(energy(pass, speed2, z).minus(work)));
        if (late) {
            pass.update(Slot.LATE_Z, top -> top.raisedTo(z));
            pass.store(Slot.ON_FLOOR, walls.onFloor().choose(1, 0));
            pass.update(Slot.PUT_BACK, seen -> walls.putBack().choose(1, seen));
        }
    }

    private void judgeStall(PassWriter pass) {
        Forces forces = new Forces(pass, variant.dragLaw());
        Wide3 v = Triple.VELOCITY.load(pass);
        Wide3 w = Triple.NEW_VELOCITY.load(pass);
        Mask onFloor = pass.load(Slot.QZ).atMost(pass.load(Slot.FLOOR));
        Function<Wide3, Wide> freeSquared = u -> new Wide3(u.x(), u.y(), onFloor.choose(0, u.z())).squared();
        Wide aa = freeSquared.apply(forces.acceleration(v));
        Wide expected = aa.sqrt().times(pass.load(Slot.H)).times(NOTICEABLE);
        Mask stalled = holds(aa, freeSquared.apply(forces.acceleration(w)))
                .and(aa.above(pass.load(Slot.NOISE2).times(Thresholds.stallOverNoise2(pass.precision()))))
                .and(freeSquared.apply(w.minus(v)).sqrt().atMost(expected));
        pass.store(Slot.STALLED, stalled.choose(1, 0));
    }
}
