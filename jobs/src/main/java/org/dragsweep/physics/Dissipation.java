package org.dragsweep.physics;

import java.util.List;
import java.util.stream.DoubleStream;
import org.dragsweep.ir.Calculator;
import org.dragsweep.ir.Graph;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Tangent;
import org.dragsweep.ir.Type;
import org.dragsweep.ir.Vec;
import org.dragsweep.model.Cache;
import org.dragsweep.model.DragLaw;

/** How much a stepper can damp a swing that nothing else damps. It is measured on a spring, by how a step shrinks the plane of x and vx. */
final class Dissipation {
    private static final Cache<Stepper, Double> MEASURED = new Cache<>(BuiltIn.values().length);

    private Dissipation() {}

    /** A c such that a step of θ radians takes no more than c θ⁴ off a swing. A sweep's own stepper may read anything, so it has none. */
    static double of(Stepper stepper) {
        return stepper.facts().isEmpty() ? Double.POSITIVE_INFINITY : MEASURED.get(stepper, () -> measure(stepper));
    }

    private static double measure(Stepper stepper) {
        Graph graph = new Graph();
        State state = State.unknown(graph);
        Node h = graph.variable("angle", Type.F64);
        Node none = graph.absent(Type.F64);
        Forces.Everywhere spring = at ->
                new Forces(DragLaw.PER_AXIS, none, none, none, none, at.p().map(Node::negated), Vec.all(none));
        Step step = stepper.method().step(new Start(Model.PLAIN, state, h, h, spring, ""));
        Tangent byX = Tangent.along(state.p().x());
        Tangent byVx = Tangent.along(state.v().x());
        Node x = step.position().x();
        Node vx = step.velocity().x();
        Node area = byX.of(x).times(byVx.of(vx)).minus(byVx.of(x).times(byX.of(vx)));
        Calculator.Sheet sheet =
                new Calculator(List.of(h), List.of(area)).sheet().given(input -> 0);
        return DoubleStream.iterate(1.0 / 64, angle -> angle < 4, angle -> angle * 1.25)
                .map(angle -> (-StrictMath.log(sheet.at(angle)[0]) / 2 - 1e-14) / StrictMath.pow(angle, 4))
                .reduce(0, Math::max);
    }
}
