package org.dragsweep.physics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.dragsweep.ir.Vec;
import org.dragsweep.lang.Scope;
import org.dragsweep.lang.Script;
import org.dragsweep.lang.Signature;
import org.dragsweep.lang.Update;
import org.dragsweep.lang.Value;

/** An update loop: lines that change p and v over a step of length dt. */
public final class Rule extends Method {
    static final String QUADRATIC_DRAG = "quadratic_drag";
    static final List<String> FUNCTIONS = List.of("a", "push", "drag_size");

    /** These follow p and v as the rule changes them. */
    private static final Map<String, Script> SHORTHANDS = Map.of(
                    "x",
                    "p.x",
                    "y",
                    "p.y",
                    "z",
                    "p.z",
                    "vx",
                    "v.x",
                    "vy",
                    "v.y",
                    "vz",
                    "v.z",
                    "speed",
                    "length(v)",
                    "airspeed",
                    "length(v - wind)")
            .entrySet()
            .stream()
            .collect(Collectors.toUnmodifiableMap(
                    Map.Entry::getKey, entry -> Script.formula(entry.getKey(), entry.getValue())));

    final Script script;

    /** A built-in rule sees none of the sweep's names, and drops the terms that the sweep does not use. */
    private final boolean builtIn;

    private final Optional<Following> following;

    public Rule(Script script) {
        this(script, false, Optional.empty());
    }

    private Rule(Script script, boolean builtIn, Optional<Following> following) {
        this.script = script;
        this.builtIn = builtIn;
        this.following = following;
    }

    /** This rule as it is flown in finer steps. */
    Rule refined(Following parameters) {
        return new Rule(script, builtIn, Optional.of(parameters));
    }

    @Override
    Optional<Following> following() {
        return following;
    }

    static Rule builtIn(String text) {
        return new Rule(Script.rule("", text), true, Optional.empty());
    }

    /** Tells the listener of each use of the sweep's forces: the function's name, and what it gave. */
    Scope scope(Start start, BiConsumer<String, Vec> listener) {
        Forces held = start.forces().at(start.state());
        Map<String, Value> values = new HashMap<>(Map.of(
                "dt",
                Value.of(start.h()),
                "b",
                Value.of(held.b()),
                QUADRATIC_DRAG,
                Value.of(held.k()),
                Model.WIND,
                Value.of(held.wind())));
        following.ifPresent(parameters -> values.putAll(parameters.values(start)));
        Map<String, Value> exact = new HashMap<>(values);
        exact.putAll(Map.of("dt", Value.of(start.exactH()), "b", Value.of(held.exactB())));
        BiFunction<String, Vec, Value> told = (name, result) -> {
            listener.accept(name, result);
            return Value.of(result);
        };
        List<Signature> functions = List.of(
                new Signature(
                        "a(p, v, t)",
                        2,
                        3,
                        in -> told.apply(
                                "a",
                                start.forces()
                                        .acceleration(start.state()
                                                .moved(
                                                        in.get(0).vector(),
                                                        in.get(1).vector(),
                                                        in.size() > 2
                                                                ? in.get(2).number()
                                                                : start.state().t())))),
                Signature.of(
                        "push(v)", in -> told.apply("push", held.push(in.get(0).vector()))),
                Signature.of(
                        "drag_size(u)",
                        in -> told.apply("drag_size", held.size(in.get(0).vector()))));
        return new Vocabulary(
                new Moment(builtIn ? Model.PLAIN : start.model(), start.state()), values, exact, functions, !builtIn);
    }

    Update update(Start start, BiConsumer<String, Vec> listener) {
        return Update.of(
                script,
                scope(start, listener),
                Map.of("p", start.state().p(), "v", start.state().v()),
                SHORTHANDS,
                start.body() + "kept ");
    }

    /** A rule that only moves the body, as position Verlet does, has the velocity of that move. */
    @Override
    Step step(Start start) {
        Update update = update(start, (name, result) -> {});
        Vec q = update.vectors().getOrDefault("p", start.state().p());
        Vec w = update.vectors().get("v");
        return new Step(
                q,
                w != null ? w : q.minus(start.state().p()).over(Vec.all(start.h())),
                update.kept(),
                start.h().graph().truth(false));
    }

    @Override
    public List<Script> scripts() {
        return List.of(script);
    }

    @Override
    public String definition() {
        return script.source().text();
    }
}
