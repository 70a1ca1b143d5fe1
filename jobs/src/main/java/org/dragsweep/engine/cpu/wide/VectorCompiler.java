package org.dragsweep.engine.cpu.wide;

import java.util.List;
import java.util.Locale;
import org.dragsweep.model.Precision;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Spells a pass in the Vector API, as one would by hand:
 *
 * <pre>{@code
 * for (int lane = from; lane < to; lane += SPECIES_PREFERRED.length()) {
 *     DoubleVector v0 = DoubleVector.fromArray(SPECIES_PREFERRED, slots, lane + 64);
 *     DoubleVector v1 = v0.mul(v0);
 *     v1.intoArray(slots, lane + 128);
 * }
 * }</pre>
 */
final class VectorCompiler extends PassCompiler {
    private static final String API = "jdk/incubator/vector/";
    private static final String MASK = API + "VectorMask";
    private static final String OPERATORS = API + "VectorOperators";
    private static final String SPECIES_TYPE = "L" + API + "VectorSpecies;";
    private static final String VECTOR_TYPE = "L" + API + "Vector;";
    private static final String MASK_TYPE = "L" + MASK + ";";
    private static final String COMPARISON_TYPE = "L" + OPERATORS + "$Comparison;";

    private final String vector;
    private final String vectorType;

    VectorCompiler(Precision precision, List<Instruction> instructions) {
        super(precision, instructions);
        this.vector = API + (precision == Precision.F64 ? "DoubleVector" : "FloatVector");
        this.vectorType = "L" + vector + ";";
    }

    @Override
    int width() {
        return Lanes.perVector(precision);
    }

    @Override
    Type resultOf(Op op) {
        return Type.getType(op.givesMask() ? MASK_TYPE : vectorType);
    }

    @Override
    void emit(Instruction instruction) {
        Op op = instruction.op();
        String name = op.name().toLowerCase(Locale.ROOT);
        for (int i = 0; i < instruction.operands().size(); i++) {
            if (i == 1 && (op == Op.LT || op == Op.LE || op == Op.EQ)) {
                code.visitFieldInsn(Opcodes.GETSTATIC, OPERATORS, op.name(), COMPARISON_TYPE);
            }
            pushOperand(instruction, i);
        }
        switch (op) {
            case CONSTANT -> {
                pushSpecies();
                pushLiteral(instruction);
                create("broadcast", element.getDescriptor());
            }
            case LOAD -> {
                pushSpecies();
                pushAddress(instruction);
                create("fromArray", "[" + element + "I");
            }
            case STORE -> {
                pushAddress(instruction);
                call(vector, "intoArray", "[" + element + "I", "V");
            }
            case ADD, SUB, MUL, DIV -> call(vector, name, VECTOR_TYPE, vectorType);
            case ABS, SQRT -> call(vector, name, "", vectorType);
            case BLEND -> call(vector, name, VECTOR_TYPE + MASK_TYPE, vectorType);
            case LT, LE, EQ -> call(vector, "compare", COMPARISON_TYPE + VECTOR_TYPE, MASK_TYPE);
            case AND, OR -> call(MASK, name, MASK_TYPE, MASK_TYPE);
            case NOT -> call(MASK, name, "", MASK_TYPE);
            case IF_ANY -> call(MASK, "anyTrue", "", "Z");
            case EXPECT -> call(MASK, "allTrue", "", "Z");
            case TRUTH, END -> throw new IllegalArgumentException(op + " has no spelling");
        }
    }

    private void pushSpecies() {
        code.visitFieldInsn(Opcodes.GETSTATIC, vector, "SPECIES_PREFERRED", SPECIES_TYPE);
    }

    private void create(String method, String arguments) {
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC, vector, method, "(" + SPECIES_TYPE + arguments + ")" + vectorType, false);
    }

    private void call(String owner, String method, String arguments, String result) {
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, method, "(" + arguments + ")" + result, false);
    }
}
