package org.dragsweep.judge;

import static org.dragsweep.judge.Span.EARLY;
import static org.dragsweep.judge.Span.LAST;
import static org.dragsweep.judge.Span.LATE;
import static org.dragsweep.judge.Span.WHOLE;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.dragsweep.ir.Node;

/** One component of a run, held against the true motion's. It compares ranges and never paths, so a drift of phase is no fault. */
final class Contrast {
    /** Of the true range: how far a run must go beyond it while it gains on it, and how far if it only stays there. */
    private static final double OUTGROWN = 0.1;

    private static final double STAYED = 0.25;

    /** How far it must swing past it to ring. */
    private static final double OVERSWUNG = 0.5;

    /** A run gains if its range widens so much more than the true one, from the first half to the whole. */
    private static final double GAINS = 1.03;

    /** A motion outlasts the true one if it ends so many times as wide. */
    private static final double OUTLASTED = 4;

    /** The twin of a motion that forgets its start ends so many times further off than it began. */
    private static final double SENSITIVE = 8;

    /** Lying against a wall, a component may hop by so many of its moves. */
    private static final double JITTER = 32;

    private final Subject subject;
    private final int part;
    private final Track run;
    private final Track truth;
    private final List<Track> runs;
    private final List<Track> truths;

    /** The true steps in one of the run's. */
    private final Node substeps;

    /** What takes the true motion's sizes to the run's. */
    private final Node unit;

    private final Node low;
    private final Node high;
    private final Node reach;

    private Contrast(Subject subject, int part, List<Track> runs, List<Track> truths) {
        this.subject = subject;
        this.part = part;
        this.runs = runs;
        this.truths = truths;
        this.run = runs.get(part);
        this.truth = truths.get(part);
        this.substeps = subject.steps().over(subject.input(Finding.HORIZON.label()));
        Node lowest = truth.get(Figure.LOW, WHOLE).min(truth.get(Figure.TWIN_LOW, WHOLE));
        Node highest = truth.get(Figure.HIGH, WHOLE).max(truth.get(Figure.TWIN_HIGH, WHOLE));
        boolean scales = subject.components().get(part).scalesWithStep();
        this.unit = scales ? run.range(EARLY).over(truth.range(EARLY)) : subject.number(1);
        Function<Node, Node> scaled = value -> scales
                ? run.get(Figure.LOW, EARLY)
                        .plus(value.minus(truth.get(Figure.LOW, EARLY)).times(unit))
                : value;
        this.low = scaled.apply(lowest);
        this.high = scaled.apply(highest);
        this.reach = high.minus(low).max(run.noise());
    }

    static List<Contrast> of(Subject subject, List<Track> runs, List<Track> truths) {
        return IntStream.range(0, runs.size())
                .mapToObj(part -> new Contrast(subject, part, runs, truths))
                .toList();
    }

    private Node excess(Span span) {
        return run.beyond(span, low, high).minus(run.noise()).over(reach);
    }

    Ruling ringing(Ruling ruling, Node applies) {
        Node abrupt = run.coarseness(WHOLE).above(Track.ABRUPT).and(run.shows(Figure.TURN, WHOLE));
        Node trulyTurns = truth.shows(Figure.TURN, WHOLE).or(truth.jumps(WHOLE)).or(run.jumps(WHOLE));
        Node overshoots = abrupt.and(run.shows(Figure.TURN_BACK, WHOLE)).and(trulyTurns.not());
        Node overswings = excess(WHOLE)
                .above(luck().plus(isKicked().choose(STAYED / 2, subject.number(OVERSWUNG)))
                        .plus(run.jumps(WHOLE)
                                .choose(run.get(Figure.STRIDE, WHOLE).over(reach), subject.number(0))))
                .and(abrupt.or(isKicked()))
                .and(lies().or(drifts()).or(arrivesEarly()).not());
        return ruling.unless(applies.and(overshoots), Reason.OVERSHOOTS, subject.name(part))
                .unless(
                        applies.and(overswings),
                        Reason.OVERSWINGS,
                        subject.name(part),
                        excess(WHOLE).plus(1));
    }

    /** Whether the true motion is still far from steady at the horizon. */
    Node trulyGoesOn() {
        return liveliness(truth).above(0.1).and(truth.moves(LAST)).and(isTurning(truth));
    }

    private static Node liveliness(Track truth) {
        return truth.range(LAST).over(truth.range(WHOLE));
    }

    private static Node isTurning(Track track) {
        return track.shows(Figure.TURN, LATE).or(track.jumps(LATE));
    }

    /** A true motion that blows up goes on too. */
    Ruling fading(Ruling ruling, Node applies, Node trulyEscapes) {
        Node died = run.range(LAST).below(run.range(WHOLE).times(Track.DEAD * 2).max(run.noise()));
        return ruling.unless(
                applies.and(died).and(trulyGoesOn().or(trulyEscapes)),
                Reason.FADES,
                subject.name(part),
                trulyEscapes.choose(100, liveliness(truth).times(100)));
    }

    /** Whether a short horizon gives cause to compare the whole run. */
    Node isSuspect() {
        Node trulyEbbs = truth.range(LATE).below(truth.range(EARLY).times(0.95));
        Node keepsOn = excess(LATE).above(OVERSWUNG).and(closes(run).not());
        return outlasts().or(excess(LATE).above(allowance(STAYED))).or(trulyEbbs.and(keepsOn));
    }

    Ruling growth(Ruling ruling, Node applies) {
        // A kept value that is reset, such as a timer, ranges by how its steps happen to fall.
        Node isReset = subject.components().get(part).scalesWithStep() ? truth.jumps(WHOLE) : subject.never();
        Node own = applies.and(isOwnMotion()).and(isReset.not());
        Node where = subject.name(part);
        Node times = excess(LATE).plus(1);
        return ruling.unless(applies.and(chatters()).and(isReset.not()), Reason.CHATTERS, subject.name(part))
                .unless(
                        own.and(outlasts())
                                .and(chatters()
                                        .or(isSensitive())
                                        .or(arrivesEarly())
                                        .not()),
                        Reason.OUTLASTS,
                        where,
                        run.range(LAST).over(trueRange(LAST)))
                .unless(own.and(staysWider()), Reason.STAYS_WIDER, where, times)
                .unless(own.and(outgrows()), Reason.OUTGROWS, where, times)
                .unless(own.and(swellsOnADrift()), Reason.SWELLS, where, kinkiness());
    }

    private Node isLivelier() {
        return run.range(LAST).above(trueRange(LAST).times(widerAtFirst()).times(OUTLASTED));
    }

    /** A coarsely sampled swing may be many times too wide from the start, and only what it gains on that counts. */
    private Node widerAtFirst() {
        return subject.number(1).max(run.range(EARLY).over(trueRange(EARLY)));
    }

    /** Whether a step that met something stiff has magnified the nudge, so that luck set the pace of what follows. */
    private Node isKicked() {
        boolean leads =
                subject.parts().stream().anyMatch(any -> subject.leaderOf(any).equals(Optional.of(part)));
        return subject.program()
                .graph()
                .truth(leads)
                .and(run.coarseness(WHOLE).above(Track.JAGGED))
                .and(run.get(Figure.SEPARATION, WHOLE).above(nudge(part).times(SENSITIVE)));
    }

    private Node nudge(int any) {
        return subject.input(Finding.scale(any).label())
                .max(truths.get(any).range(WHOLE))
                .times(Moves.NUDGE);
    }

    private Node trueRange(Span span) {
        return truth.range(span)
                .max(truth.get(Figure.TWIN_HIGH, span).minus(truth.get(Figure.TWIN_LOW, span)))
                .times(unit)
                .max(run.noise());
    }

    /** Chatter may ebb for a while by chance, but then its twin does not close in. */
    private Node dies() {
        Node closesIn = run.get(Figure.SEPARATION, Span.ENDING)
                .below(run.get(Figure.SEPARATION, WHOLE).times(0.9));
        return run.dies(run::power)
                .and(closesIn.or(run.coarseness(LAST).below(Track.JAGGED)))
                .or(run.collapses(run::power));
    }

    private Node lasts() {
        return run.shows(Figure.MOVE, LAST)
                .and(dies().not())
                .and(subject.any(runs, track -> track.jumps(LAST)).not())
                .and(truth.jumps(LAST).not());
    }

    /** A true swing that is coarsely sampled is as wide in finer steps, and as kinked for the square of their length. */
    private Node chatters() {
        Node trueKink = truth.get(Figure.KINK, LAST)
                .times(substeps.squared())
                .times(unit)
                .times(widerAtFirst());
        Node zigzags =
                run.shows(Figure.ZIGZAG, LAST).and(run.get(Figure.KINK, LAST).above(trueKink.times(8)));
        Node jagged = run.coarseness(LAST).above(Track.JAGGED).and(run.shows(Figure.TURN, LAST));
        Node echoes = run.shows(Figure.LASTING_ECHO, LAST)
                .and(run.move(Span.ENDING).above(run.move(Span.THIRD).times(0.5)))
                .and(run.dies(run::power).and(closes(run)).not());
        Node ownDoing = echoes.or(run.flips(0.05))
                .and(truth.jumps(LATE).or(arrivesEarly()).not());
        // The jitter of lying on a floor shrinks with the step.
        Node incurable = run.flips(0.25)
                .and(truth.flips(0.25))
                .and(trueRange(LAST).above(run.range(LAST).times(0.5)));
        return lasts().and(jagged)
                .and(isLivelier().or(zigzags))
                .or(ownDoing.and(isLivelier()))
                .or(incurable);
    }

    /** A steady creep is a stall, and not this: it must swing, or gather pace. */
    private Node outlasts() {
        Node swings = run.shows(Figure.TURN, LATE);
        Node gathers = run.power(LAST)
                .above(run.power(Span.THIRD)
                        .times(run.steps()
                                .apply(LAST)
                                .times(Stall.HOLDS)
                                .min(subject.number(0.1))
                                .plus(1)));
        // In less than a period or two, a quarter's power is a matter of phase.
        Node periods = run.steps()
                .apply(LAST)
                .times(run.move(LAST))
                .over(run.range(LAST).times(Math.PI));
        return lasts().and(periods.below(2).and(ebbs()).not())
                .and(swings.or(
                        gathers.and(truth.moves(LAST).not().or(liveliness(truth).below(Track.DEAD)))))
                .and(isLivelier())
                .or(chatters());
    }

    /**
     * A run that is driven may answer more strongly than the true motion does, which is an error of degree. It has no motion of its
     * own if its twin closes in on it, nor if it only wanders further at the same pace.
     */
    private Node isOwnMotion() {
        Node answers = closes(run).and(closes(truth)).and(run.jumps(LATE).not());
        Node wanders = run.move(LATE)
                .below(truth.move(WHOLE).times(substeps).times(unit).times(1.1));
        return isDriven()
                .and(answers.or(wanders))
                .or(answers.and(separates(truth).below(0.6)))
                .not();
    }

    private Node isDriven() {
        return subject.isTimed()
                ? subject.any(truths, track -> liveliness(track).above(0.05).and(track.moves(LAST)))
                : subject.never();
    }

    /** Whether the true motion forgets its start. */
    private Node isSensitive() {
        return subject.any(
                subject.parts(),
                any -> truths.get(any)
                        .get(Figure.SEPARATION, WHOLE)
                        .above(nudge(any).times(SENSITIVE).max(truths.get(any).noise())));
    }

    /** Whether the true motion only lies against a wall, where any flight jitters. */
    private Node lies() {
        return truth.jumps(WHOLE)
                .and(reach.below(run.get(Figure.STRIDE, WHOLE)
                        .times(3)
                        .min(run.range(WHOLE).times(0.2))));
    }

    /**
     * How much of the true range may be luck, where the motion forgets its start: as much as it still finds after its first half, or as
     * its twin differs by. A driven motion that parts from its twin may also have other attractors, which any small error can lead to.
     */
    private Node luck() {
        // A rule that is its own limit may still climb a little with each jump, which is no luck.
        Function<Span, Node> lesser = span ->
                truth.range(span).min(truth.get(Figure.TWIN_HIGH, span).minus(truth.get(Figure.TWIN_LOW, span)));
        Node least = truth.jumps(WHOLE).choose(lesser.apply(WHOLE), lesser.apply(EARLY));
        Node parts = subject.any(
                truths,
                track -> track.get(Figure.SEPARATION, LATE)
                        .above(track.get(Figure.SEPARATION, EARLY).times(1.25).max(track.noise())));
        return isSensitive()
                .choose(reach.over(least.times(unit)).minus(1).times(4), subject.number(0))
                .plus(isDriven().and(isSensitive().or(parts)).choose(1.5, subject.number(0)));
    }

    private Node threshold(double share) {
        return luck().plus(share)
                .plus(arrivesEarly().choose(2, subject.number(0)))
                .plus(lies().choose(run.get(Figure.STRIDE, WHOLE).times(JITTER).over(reach), subject.number(0)));
    }

    /** A sound step may widen a swing that it samples coarsely, but by less than a move, and never so far that the move is all of it. */
    private Node allowance(double share) {
        return threshold(share)
                .plus(run.jumps(LATE)
                        .choose(run.get(Figure.STRIDE, LATE), run.move(LATE))
                        .over(reach)
                        .min(subject.number(32)));
    }

    private Node staysWider() {
        return excess(LATE)
                .above(allowance(STAYED))
                .and(excess(LAST).above(allowance(STAYED).times(0.5)))
                .and(drifts().not())
                .and(isAlive()
                        .or(isKicked()
                                .and(closes(run).not())
                                .and(run.moves(LAST).not())))
                .and(ebbs().not())
                .and(isMoreThanTurned());
    }

    private Node ebbs() {
        return run.dies(run::power)
                .or(run.range(LATE).below(run.range(EARLY)))
                .and(separates(run).below(1))
                .and(run.jumps(LATE).not());
    }

    /** It may cover less ground than it did, as a body that is thrown far does, so long as nothing draws its twin in. */
    private Node isAlive() {
        return run.range(LATE)
                .above(run.range(EARLY).times(0.95))
                .or(run.range(LATE)
                        .above(reach.times(0.25))
                        .and(closes(run).not().or(run.jumps(LATE))))
                .and(run.range(LAST)
                        .above(run.range(LATE).times(0.1))
                        .or(trulyGoesOn().and(closes(run).not())));
    }

    private static Node closes(Track track) {
        return separates(track).below(0.95);
    }

    /** By what factor its twin is further off late than early. NaN once the two are far apart, and may come nearer by chance. */
    private static Node separates(Track track) {
        Node early = track.get(Figure.SEPARATION, EARLY);
        return early.below(track.range(EARLY).times(0.05))
                .choose(track.get(Figure.SEPARATION, LATE).over(early), early.constant(Double.NaN));
    }

    /** A true motion that runs on one way is met at another pace by most steps, which is an error of degree. */
    private Node drifts() {
        return drifts(truth);
    }

    private static Node drifts(Track truth) {
        return isTurning(truth).not().and(liveliness(truth).above(0.05));
    }

    /** Whether the run has met something, such as a floor, that the true motion is still on its way to. */
    private Node arrivesEarly() {
        return subject.any(subject.parts(), any -> drifts(truths.get(any)).and(isTurning(runs.get(any))));
    }

    /** A drift hides a swing from the range, but not from the kinks, nor from the twin. */
    private Node swellsOnADrift() {
        return drifts().and(kinkiness().above(1.2))
                .and(run.shows(Figure.KINK, EARLY))
                .and(run.get(Figure.KINK, LATE)
                        .above(run.get(Figure.KINK, EARLY).times(1.1)))
                .and(separates(run).above(1.1))
                .and(separates(truth).below(1.02))
                .and(subject.any(runs, track -> track.jumps(WHOLE)).not());
    }

    private Node kinkiness() {
        return run.get(Figure.KINK, LATE)
                .over(truth.get(Figure.KINK, WHOLE).times(substeps.squared()).times(unit));
    }

    private Node outgrows() {
        Function<Track, Node> widening = track -> track.range(WHOLE).over(track.range(EARLY));
        Function<Track, Node> quickening = track -> track.power(LATE).over(track.power(EARLY));
        Node gain = widening.apply(run).over(widening.apply(truth));
        Node pace = quickening.apply(run).over(quickening.apply(truth));
        Node quickens = pace.above(1.2).and(quickening.apply(run).above(1.2));
        // Few steps a period find the peaks of a steady swing only in time, but show its power at once.
        Node creeps =
                run.coarseness(WHOLE).above(Track.ABRUPT).and(pace.below(1.05)).and(pace.above(0.9));
        Node grown = excess(LATE)
                .above(run.jumps(LATE).choose(allowance(OUTGROWN), threshold(OUTGROWN)))
                .and(gain.above(GAINS).and(creeps.not()).or(quickens))
                .and(drifts().not().or(excess(LATE).above(1).and(gain.above(1.25))));
        return grown.and(isAlive()).and(isMoreThanTurned());
    }

    /**
     * A step may turn an orbit without widening it. One axis then gains what another loses, while growth changes the power of the
     * whole vector, and of each vector that turns with it.
     */
    private Node isMoreThanTurned() {
        List<Integer> own = subject.vectorOf(part);
        List<List<Integer>> turning = subject.parts().stream()
                .map(subject::vectorOf)
                .distinct()
                .filter(group -> group.size() > 1 && own.size() > 1)
                .toList();
        Node widest = subject.greatest(own, any -> truths.get(any).range(WHOLE));
        Node plain = own.size() > 1
                ? run.range(LATE).above(widest.times(3))
                : excess(LATE).above(allowance(OUTGROWN));
        return changesPower(part, own)
                .and(subject.all(
                        turning,
                        group -> subject.any(
                                group, any -> changesPower(any, group).or(drifts(truths.get(any))))))
                .or(plain);
    }

    private Node changesPower(int axis, List<Integer> group) {
        Function<Integer, Node> truly = any -> truths.get(any).power(LATE).times(substeps.squared());
        Function<Integer, Node> change = any -> runs.get(any).power(LATE).minus(truly.apply(any));
        Node total = group.stream().map(change).reduce(Node::plus).orElseThrow().abs();
        Node least = truly.apply(axis).max(runs.get(axis).power(LATE)).times(0.15);
        return total.min(change.apply(axis).abs())
                .above(least)
                .and(total.atLeast(change.apply(axis).abs().times(0.5)));
    }
}
