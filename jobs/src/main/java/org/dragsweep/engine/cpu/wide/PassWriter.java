package org.dragsweep.engine.cpu.wide;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.dragsweep.model.Precision;

/** Lists the operations of one pass as they are asked for, each only once, and compiles the list. */
public final class PassWriter {
    private final Precision precision;
    private final Map<? extends Enum<?>, Double> fixedSlots;
    private final List<Instruction> instructions = new ArrayList<>();
    private final Set<Enum<?>> stored = new HashSet<>();
    private Map<Instruction, Integer> available = new HashMap<>();

    /** Starts a pass in which the given slots are known to hold one value throughout. */
    public PassWriter(Precision precision, Map<? extends Enum<?>, Double> fixedSlots) {
        this.precision = precision;
        this.fixedSlots = fixedSlots;
    }

    public Precision precision() {
        return precision;
    }

    public Wide constant(double value) {
        return new Wide(this, append(Op.CONSTANT, precision.round(value)));
    }

    /** What a slot held when the pass began. */
    public Wide load(Enum<?> slot) {
        if (stored.contains(slot)) {
            throw new IllegalStateException(slot + " is loaded after it was stored");
        }
        Double fixed = fixedSlots.get(slot);
        return fixed != null ? constant(fixed) : new Wide(this, append(Op.LOAD, slot.ordinal()));
    }

    public void store(Enum<?> slot, Wide value) {
        boolean unchanged =
                instructions.get(value.position()).equals(new Instruction(Op.LOAD, List.of(), slot.ordinal()));
        if (!unchanged && !fixedSlots.containsKey(slot)) {
            stored.add(slot);
            append(Op.STORE, slot.ordinal(), value.position());
        }
    }

    /** Replaces what a slot holds by a function of it. */
    public void update(Enum<?> slot, UnaryOperator<Wide> change) {
        store(slot, change.apply(load(slot)));
    }

    /** Skips work that would change nothing where the mask is clear, in the vectors where it is clear throughout. */
    public void ifAny(Mask mask, Runnable work) {
        if (mask.is(false)) {
            return;
        }
        Map<Instruction, Integer> outside = new HashMap<>(available);
        append(Op.IF_ANY, 0, mask.position());
        work.run();
        append(Op.END, 0);
        available = outside;
    }

    /** Makes the pass return true if the mask is clear in some lane. */
    public void expect(Mask mask) {
        append(Op.EXPECT, 0, mask.position());
    }

    public TwinPass compile() {
        return TwinPass.of(precision, withoutUnused());
    }

    Mask truth(boolean value) {
        return new Mask(this, append(Op.TRUTH, value ? 1 : 0));
    }

    boolean is(int position, Op op, double literal) {
        Instruction instruction = instructions.get(position);
        return instruction.op() == op && instruction.literal() == literal;
    }

    int append(Op op, double literal, Integer... operands) {
        Instruction instruction = new Instruction(op, List.of(operands), literal);
        Integer earlier = available.get(instruction);
        if (earlier != null) {
            return earlier;
        }
        if (!op.isStatement()) {
            available.put(instruction, instructions.size());
        }
        instructions.add(instruction);
        return instructions.size() - 1;
    }

    private List<Instruction> withoutUnused() {
        BitSet used = new BitSet();
        for (int i = instructions.size() - 1; i >= 0; i--) {
            if (used.get(i) || instructions.get(i).op().isStatement()) {
                used.set(i);
                instructions.get(i).operands().forEach(used::set);
            }
        }
        List<Instruction> kept = new ArrayList<>();
        int[] moved = new int[instructions.size()];
        used.stream().forEach(i -> {
            Instruction old = instructions.get(i);
            moved[i] = kept.size();
            kept.add(new Instruction(
                    old.op(), old.operands().stream().map(o -> moved[o]).toList(), old.literal()));
        });
        return kept;
    }
}
