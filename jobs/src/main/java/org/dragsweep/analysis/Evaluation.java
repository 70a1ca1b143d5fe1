package org.dragsweep.analysis;

import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dragsweep.backend.Batch;
import org.dragsweep.backend.Engine;
import org.dragsweep.backend.Folding;
import org.dragsweep.backend.Output;
import org.dragsweep.grid.Field;
import org.dragsweep.grid.Folds;
import org.dragsweep.ir.Program;
import org.dragsweep.judge.Finding;
import org.dragsweep.judge.Reason;
import org.dragsweep.judge.Witness;
import org.dragsweep.model.Attribute;
import org.dragsweep.model.Check;
import org.dragsweep.model.Column;
import org.dragsweep.model.Labelled;
import org.dragsweep.model.Regime;
import org.dragsweep.physics.Bodies;
import org.dragsweep.physics.Coefficient;
import org.dragsweep.physics.Model;
import org.dragsweep.physics.Testimony;
import org.dragsweep.physics.TrueRates;
import org.dragsweep.sweep.Box;
import org.dragsweep.sweep.Configurations;
import org.dragsweep.sweep.Sweep;
import org.dragsweep.sweep.TrajectoryChoice;
import org.dragsweep.sweep.TrajectorySettings;
import org.jspecify.annotations.Nullable;

/** The columns of one box of configurations. Each is worked out when it is first read, from those that it needs. */
public final class Evaluation {
    private static final List<Column> VERDICT = List.of(Column.REGIME, Column.BLAME);

    private final Engine engine;
    private final Configurations configurations;
    private final Dynamics dynamics;
    private final Set<? extends Attribute> wanted;
    private final Set<Check> asked;
    private final Map<Labelled, Field> columns = new HashMap<>();
    private @Nullable Bodies bodies;
    private @Nullable Checks checks;
    private @Nullable JacobianTheory theory;
    private boolean explains;
    private int finerFlights;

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
     * Reduces some columns along each segment of consecutive cells. The engine does that for the measurements, except those from which
     * the host must work out another column. Under drag it does so for the verdicts too, on the bet that no run is in doubt.
     */
    public List<Folds> fold(List<Attribute> sources, int segment) {
        boolean bets = bodies().variant().isJudgedByDrag() && !wants(Column.THEORY_REGIME);
        List<Labelled> findings = findings(Hearing.findings(bodies().variant(), false));
        List<Labelled> whole = findings.stream()
                .filter(finding -> (VERDICT.contains(finding) || finding instanceof Finding)
                        ? !bets
                        : !sources.contains(finding) || (finding == Column.STEPS_RUN && wants(Column.POSITION_ERROR)))
                .toList();
        Predicate<Labelled> hasClasses = finding -> !(finding instanceof Attribute column) || column.hasClasses();
        List<Labelled> reduced = findings.stream()
                .filter(finding -> !whole.contains(finding))
                .sorted(Comparator.comparing(finding -> !hasClasses.test(finding)))
                .toList();
        Folding.Result result = engine.fold(
                bodies().flight(Stream.concat(whole.stream(), reduced.stream()).toList()),
                new Batch(bodies().shape(), bodies().inputs()),
                new Folding(
                        whole.size(), (int) reduced.stream().filter(hasClasses).count(), segment));
        Map<Labelled, Folds> folded = named(reduced, result.folded()::get);
        columns.putAll(judged(named(whole, result.whole()::get)));
        Folds next = folded.get(Finding.NEXT);
        if (next != null && next.has(Witness.SCREEN.ordinal())) {
            VERDICT.forEach(folded::remove);
            columns.putAll(judged(fly(Stream.<Labelled>concat(
                            VERDICT.stream().filter(this::wants), Hearing.findings(bodies().variant(), false).stream())
                    .distinct()
                    .toList())));
        }
        return sources.stream()
                .map(source -> folded.computeIfAbsent(
                        source, key -> Folds.of(get(source), configurations.shape(), segment, source.hasClasses())))
                .toList();
    }

    /** What the flight must give: the wanted columns, and some findings if there is to be a verdict. */
    private List<Labelled> findings(List<? extends Labelled> forVerdict) {
        Stream<Attribute> measured = Stream.of(
                        Column.MEASURED, List.of(Column.BLAME), dynamics.model().measures())
                .flatMap(List::stream);
        return Stream.concat(
                        measured.filter(this::wants),
                        VERDICT.stream().anyMatch(this::wants) ? forVerdict.stream() : Stream.<Labelled>empty())
                .distinct()
                .toList();
    }

    private Map<Labelled, Field> fly() {
        return judged(fly(findings(Hearing.findings(bodies().variant(), explains))));
    }

    private Map<Labelled, Field> fly(List<Labelled> findings) {
        Output flown = engine.run(bodies().flight(findings), new Batch(bodies().shape(), bodies().inputs()));
        return named(findings, flown::output);
    }

    private Map<Labelled, Field> judged(Map<Labelled, Field> found) {
        if (found.containsKey(Finding.NEXT)) {
            Hearing hearing = new Hearing(engine, bodies(), found, wants(Column.BLAME));
            found.putAll(hearing.verdicts());
            finerFlights = hearing.finerFlights();
        }
        return found;
    }

    private static <T> Map<Labelled, T> named(List<? extends Labelled> names, IntFunction<T> values) {
        Map<Labelled, T> named = new HashMap<>();
        IntStream.range(0, names.size()).forEach(i -> named.put(names.get(i), values.apply(i)));
        return named;
    }

    /** Has the flight give the findings behind each regime too. To be called before any column is read. */
    public Evaluation explaining() {
        explains = true;
        return this;
    }

    private Field finding(Finding finding) {
        get(Column.REGIME);
        return Objects.requireNonNull(columns.get(finding), "it is not explaining");
    }

    /** For a stalled run, the share by which it is off; otherwise 0. */
    public Field stall() {
        return finding(Finding.STALL);
    }

    /** 1 where the run overshoots or zigzags, even if a stall hides that in its regime. */
    public Field rings() {
        return finding(Finding.RINGS);
    }

    /** 1 where the run is stalled because it has died away, and not at a false equilibrium. */
    public Field fades() {
        return finding(Finding.REASON).map(reason -> reason == Reason.FADES.ordinal() ? 1 : 0);
    }

    /** Why a run has its regime, in a few words. */
    public String reason(int cell) {
        ToDoubleFunction<Finding> value = finding -> finding(finding).at(configurations.shape(), cell);
        return Reason.values()[(int) value.applyAsDouble(Finding.REASON)].describe(
                Testimony.names(configurations.stepper(), dynamics.model())
                        .get((int) value.applyAsDouble(Finding.PART)),
                value.applyAsDouble(Finding.SIZE));
    }

    /** How many of the runs needed a finer flight. */
    public int finerFlights() {
        get(Column.REGIME);
        return finerFlights;
    }

    /** The programs that a run in doubt may need, whether or not any of these is. */
    public List<Program> witnesses() {
        return wants(Column.REGIME)
                ? Summons.all(bodies().variant()).values().stream()
                        .map(Summons::program)
                        .toList()
                : List.of();
    }

    private Map<Column, Field> findDynamics() {
        Output found = engine.run(bodies().dynamics(), new Batch(bodies().shape(), bodies().inputs()));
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
