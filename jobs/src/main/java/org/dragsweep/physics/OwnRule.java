package org.dragsweep.physics;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dragsweep.lang.Mistake;
import org.dragsweep.lang.Script;

/**
 * A sweep's rule that may have physics of its own.
 *
 * @param finer the method of its {@link #limit}
 * @param fault why there is none
 */
record OwnRule(String label, Method method, int evaluations, Optional<Method> finer, Optional<Fault> fault)
        implements Stepper {
    /** A statement, by its index in the rule's text, and what it does wrong. */
    record Fault(int at, String cause) {}

    /** With the limit that it has for some bodies. Any way of reading its parameters that gives it one will do. */
    OwnRule studied(Model model, Map<String, Script> formulas, List<Specimen> bodies) {
        Optional<Fault> found = Optional.empty();
        for (Following following : Following.choices(model, method.names(), formulas, bodies.get(0))) {
            Rule rule = ((Rule) method).refined(following);
            Dissection step = new Dissection(model, rule);
            Optional<Fault> miscount = new Powers(step).fault();
            boolean flows = miscount.isEmpty() && Flow.exists(step, bodies);
            found = flows ? Optional.empty() : miscount.or(() -> new FrameTrial(step).fault(bodies));
            if (found.isEmpty()) {
                return new OwnRule(label, method, evaluations, Optional.of(flows ? new Flow(rule) : rule), found);
            }
        }
        return new OwnRule(label, method, evaluations, Optional.empty(), found);
    }

    @Override
    public Kind kind() {
        return Kind.OWN_FORCES;
    }

    @Override
    public Optional<Facts> facts() {
        return Optional.empty();
    }

    @Override
    public Optional<Stepper> limit() {
        return finer.map(limit -> new OwnRule(
                label,
                limit,
                limit instanceof Flow && !limit.equals(method) ? 4 * evaluations : evaluations,
                finer,
                fault));
    }

    @Override
    public boolean isOwnLimit() {
        return finer.filter(Rule.class::isInstance).isPresent();
    }

    @Override
    public Optional<Mistake> frameDependence() {
        return fault.map(found -> method.scripts().get(0).source().mistake(found.at, found.cause));
    }
}
