package org.dragsweep.analysis;

import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dragsweep.backend.Batch;
import org.dragsweep.backend.Engine;
import org.dragsweep.backend.Folding;
import org.dragsweep.backend.Output;
import org.dragsweep.grid.Field;
import org.dragsweep.grid.Folds;
import org.dragsweep.ir.Program;
import org.dragsweep.model.Attribute;
import org.dragsweep.model.Blame;
import org.dragsweep.model.Check;
import org.dragsweep.model.Column;
import org.dragsweep.model.Labelled;
import org.dragsweep.model.Regime;
import org.dragsweep.physics.Bodies;
import org.dragsweep.physics.Coefficient;
import org.dragsweep.physics.Model;
import org.dragsweep.physics.Sign;
import org.dragsweep.physics.TrueRates;
import org.dragsweep.sweep.Box;
import org.dragsweep.sweep.Configurations;
import org.dragsweep.sweep.Parameter;
import org.dragsweep.sweep.Sweep;
import org.dragsweep.sweep.TrajectoryChoice;
import org.dragsweep.sweep.TrajectorySettings;
import org.jspecify.annotations.Nullable;

/** The columns of one box of configurations. Each is worked out when it is first read, from those that it needs. */
public final class Evaluation {
    private final Engine engine;
    private final Configurations configurations;
    private final Dynamics dynamics;
    private final Set<? extends Attribute> wanted;
    private final Set<Check> asked;
    private final Map<Labelled, Field> columns = new HashMap<>();
    private @Nullable Bodies bodies;
    private @Nullable Checks checks;
    private @Nullable JacobianTheory theory;

    /** Computes nothing yet.
     *
     * @param wanted the measurements and errors that will be read, since one flight gives them all
     */
    public Evaluation(Engine engine, Configurations configurations, Set<? extends Attribute> wanted, Set<Check> asked) {
        this.engine = engine;
        this.configurations = configurations;
        this.dynamics = new Dynamics(configurations);
        this.wanted = wanted;
        this.asked = asked;
    }

    /** Evaluates a box as its sweep's settings ask. */
    public static Evaluation of(Engine engine, Sweep sweep, Box box) {
        return of(engine, sweep, box.configurations());
    }

    public static Evaluation of(Engine engine, Sweep sweep, Configurations batch) {
        Set<Attribute> wanted = new HashSet<>(sweep.stored());
        if (sweep.settings().trajectories().configs() > 0) {
            wanted.add(Column.STEPS_RUN);
        }
        return new Evaluation(engine, batch, wanted, sweep.settings().checks());
    }

    public Configurations configurations() {
        return configurations;
    }

    /** NULL throughout for a measurement, check or error that was not asked for. */
    public Field get(Attribute column) {
        if (!columns.containsKey(column)) {
            columns.putAll(column instanceof Column known ? compute(known) : wants(column) ? fly() : Map.of());
            columns.putIfAbsent(column, Field.NULL);
        }
        return Objects.requireNonNull(columns.get(column));
    }

    /** A column, and those that come with it. */
    private Map<? extends Labelled, Field> compute(Column column) {
        if (Column.MEASURED.contains(column) || column == Column.BLAME) {
            return wants(column) ? fly() : Map.of();
        }
        if (Column.ERRORS.contains(column)) {
            return wants(column) ? tidied(Accuracy.measure(engine, this)) : Map.of();
        }
        if (Column.DYNAMICS.contains(column)) {
            return wants(column) ? findDynamics() : Map.of();
        }
        boolean plain = dynamics.isPlain();
        boolean closed = plain && configurations.stepper().facts().isPresent();
        boolean falls = plain && !TrueRates.areOwn(configurations.stepper());
        return tidied(
                switch (column) {
                    case LAUNCH_STIFFNESS ->
                        Map.of(
                                column,
                                Stream.of(Model.WIND, Model.FORCE, Model.FRAME).anyMatch(dynamics.model()::has)
                                        ? Field.NULL
                                        : Theory.launchStiffness(dynamics));
                    case TERMINAL_SPEED ->
                        Map.of(column, falls ? Theory.terminalSpeed(dynamics) : theory().terminalSpeed());
                    case STIFFNESS -> Map.of(column, falls ? Theory.stiffness(dynamics) : theory().stiffness());
                    case THEORY_AMPLIFICATION ->
                        closed
                                ? Map.of(column, Theory.amplification(configurations, get(Column.STIFFNESS)))
                                : theory().ofStep();
                    case THEORY_REGIME ->
                        closed
                                ? Map.of(
                                        column,
                                        Field.of(
                                                get(Column.THEORY_AMPLIFICATION),
                                                get(Column.STIFFNESS),
                                                Theory::regime))
                                : theory().ofStep();
                    default ->
                        plain && asked.contains(Check.giving(column)) ? checks().run(Check.giving(column)) : Map.of();
                });
    }

    private static Map<Column, Field> tidied(Map<Column, Field> raw) {
        Map<Column, Field> tidy = new EnumMap<>(Column.class);
        raw.forEach((column, values) -> tidy.put(column, values.tidy()));
        return tidy;
    }

    /**
     * Reduces some columns along each segment of consecutive cells. The engine does that for the measurements, except
     * those from which the host must work out another column.
     */
    public List<Folds> fold(List<Attribute> sources, int segment) {
        Map<Labelled, Folds> folded = new HashMap<>();
        columns.putAll(fly(findings -> {
            List<Labelled> whole = findings.stream()
                    .filter(finding -> !sources.contains(finding) || isReadByHost(finding))
                    .toList();
            List<Attribute> reduced = sources.stream()
                    .filter(source -> findings.contains(source) && !whole.contains(source))
                    .sorted(Comparator.comparing(source -> !source.hasClasses()))
                    .toList();
            Folding.Result result = engine.fold(
                    bodies().flight(Stream.concat(whole.stream(), reduced.stream())
                            .toList()),
                    new Batch(bodies().shape(), bodies().inputs()),
                    new Folding(
                            whole.size(),
                            (int) reduced.stream().filter(Attribute::hasClasses).count(),
                            segment));
            folded.putAll(named(reduced, result.folded()::get));
            return named(whole, result.whole()::get);
        }));
        return sources.stream()
                .map(source -> folded.computeIfAbsent(
                        source, key -> Folds.of(get(source), configurations.shape(), segment, source.hasClasses())))
                .toList();
    }

    private boolean isReadByHost(Labelled finding) {
        return (finding == Column.REGIME && (isJudgedFinely() || wants(Column.BLAME) || wants(Column.THEORY_REGIME)))
                || (finding == Column.STEPS_RUN && (isJudgedFinely() || wants(Column.POSITION_ERROR)));
    }

    private Map<Labelled, Field> fly() {
        return fly(findings -> fly(engine, bodies(), findings));
    }

    private Map<Labelled, Field> fly(Function<List<Labelled>, Map<Labelled, Field>> flight) {
        Stream<Labelled> measured = Stream.<Attribute>concat(
                        Column.MEASURED.stream(), dynamics.model().measures().stream())
                .filter(this::wants)
                .map(Labelled.class::cast);
        if (!isJudgedFinely()) {
            Map<Labelled, Field> found = flight.apply(measured.toList());
            if (wants(Column.BLAME) && found.containsKey(Column.REGIME)) {
                // Drag only slows a body, but a wall can speed it up without end.
                Field blame = Field.of(
                        found.get(Column.REGIME),
                        configurations.get(Parameter.RESTITUTION),
                        (regime, restitution) -> regime == Regime.DIVERGED.ordinal() && restitution <= 1
                                ? Blame.STEP.ordinal()
                                : Double.NaN);
                found.put(Column.BLAME, blame);
            }
            return found;
        }
        Map<Labelled, Field> found = flight.apply(Stream.concat(measured, FinerFlight.FINDINGS.stream())
                .distinct()
                .toList());
        found.putAll(new FinerFlight(bodies(), Map.copyOf(found)).judge(engine, wants(Column.BLAME)));
        return found;
    }

    static Map<Labelled, Field> fly(Engine engine, Bodies bodies, List<Labelled> findings) {
        Output flown = engine.run(bodies.flight(findings), new Batch(bodies.shape(), bodies.inputs()));
        return named(findings, flown::output);
    }

    private static <T> Map<Labelled, T> named(List<? extends Labelled> names, IntFunction<T> values) {
        Map<Labelled, T> named = new HashMap<>();
        IntStream.range(0, names.size()).forEach(i -> named.put(names.get(i), values.apply(i)));
        return named;
    }

    /** Whether the regime may take a finer flight, as it does where the true motion can swing. */
    public boolean isJudgedFinely() {
        return wants(Column.REGIME) && !bodies().variant().isJudgedByDrag();
    }

    /** The program of that flight, whether or not any of these configurations needs it. */
    public Optional<Program> finerFlight() {
        get(Column.REGIME);
        return isJudgedFinely() ? Optional.of(new FinerFlight(bodies(), columns).program()) : Optional.empty();
    }

    /** For a stalled run that is judged finely, the share of the usual acceleration that it leaves unanswered; otherwise 0. */
    public Field stall() {
        get(Column.REGIME);
        return columns.getOrDefault(Sign.STALL, Field.ZERO);
    }

    /** 1 where the run overshoots or zigzags, even if a stall hides that in its regime. It needs {@link Column#REVERSALS}. */
    public Field rings() {
        return get(Column.REVERSALS).map(count -> count > 0 ? 1 : 0);
    }

    private Map<Column, Field> findDynamics() {
        Bodies halved = dynamics.withQuarters(bodies());
        Output found = engine.run(halved.dynamics(), new Batch(halved.shape(), halved.inputs()));
        return Map.of(Column.LYAPUNOV, found.output(0), Column.PERIOD, found.output(1));
    }

    private JacobianTheory theory() {
        theory = theory != null ? theory : JacobianTheory.of(dynamics, bodies());
        return theory;
    }

    public boolean wants(Attribute column) {
        return wanted.contains(column)
                || (column == Column.STEPS_RUN && Column.ERRORS.stream().anyMatch(wanted::contains));
    }

    private Bodies bodies() {
        bodies = bodies != null ? bodies : dynamics.bodies();
        return bodies;
    }

    Checks checks() {
        checks = checks != null ? checks : new Checks(engine, dynamics, asked.contains(Check.SPACE));
        return checks;
    }

    public Regime regime(int cell) {
        return Regime.values()[(int) get(Column.REGIME).at(configurations.shape(), cell)];
    }

    /**
     * Replays the completed steps of some cells, which needs {@link Column#STEPS_RUN}.
     *
     * @param stride gives the steps between samples from a run's planned steps
     * @param sink takes the samples in order of cell and step, a bounded number at a time
     */
    public void replay(int[] cells, IntUnaryOperator stride, Consumer<Samples> sink) {
        replay(cells, dynamics.steps.map(n -> stride.applyAsInt((int) n)), sink);
    }

    /** Replays every cell's start, and up to so many of its completed steps, spread evenly and ending with the last. */
    public void sample(int most, Consumer<Samples> sink) {
        replay(
                IntStream.range(0, configurations.size()).toArray(),
                get(Column.STEPS_RUN).map(n -> Math.max(1, Math.ceil(n / most))),
                sink);
    }

    private void replay(int[] cells, Field every, Consumer<Samples> sink) {
        Trajectories.record(
                engine,
                bodies().with(Coefficient.EVERY, every).with(Coefficient.STEPS, get(Column.STEPS_RUN)),
                cells,
                sink);
    }

    /** Replays the cells of a box whose trajectories its sweep keeps. */
    public void replayKept(Sweep sweep, Box box, Consumer<Samples> sink) {
        TrajectorySettings settings = sweep.settings().trajectories();
        replayKept(settings, Arrays.stream(TrajectoryChoice.cellsIn(sweep.grid(), settings.configs(), box)), sink);
    }

    /** Replays those of some chosen cells whose regimes are kept. */
    public void replayKept(TrajectorySettings settings, IntStream chosen, Consumer<Samples> sink) {
        int[] cells =
                chosen.filter(cell -> settings.regimes().contains(regime(cell))).toArray();
        if (cells.length > 0) {
            replay(cells, settings::stride, sink);
        }
    }
}
