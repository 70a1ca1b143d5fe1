package org.dragsweep.engine.cpu.wide;

import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.dragsweep.model.Precision;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Turns a list of instructions into the class that one would write by hand:
 *
 * <pre>{@code
 * for (int lane = from; lane < to; lane += SPECIES_PREFERRED.length()) {
 *     DoubleVector v0 = DoubleVector.fromArray(SPECIES_PREFERRED, slots, lane + 64);
 *     DoubleVector v1 = v0.mul(v0);
 *     v1.intoArray(slots, lane + 128);
 * }
 * }</pre>
 */
final class PassCompiler {
    private static final String API = "jdk/incubator/vector/";
    private static final String MASK = API + "VectorMask";
    private static final String OPERATORS = API + "VectorOperators";
    private static final String OBJECT = "java/lang/Object";
    private static final String SPECIES_TYPE = "L" + API + "VectorSpecies;";
    private static final String VECTOR_TYPE = "L" + API + "Vector;";
    private static final String MASK_TYPE = "L" + MASK + ";";
    private static final String COMPARISON_TYPE = "L" + OPERATORS + "$Comparison;";

    // The local variables of Pass.run.
    private static final int SLOTS = 1;
    private static final int LANE = 2;
    private static final int TO = 3;
    private static final int FAILED = 4;
    private static final int FIRST_VALUE = 5;

    private record Source(Precision precision, List<Instruction> instructions) {}

    /** Kernels have many passes in common, and each new class has to be warmed up by the JIT compiler. */
    private static final Map<Source, Pass> COMPILED = new ConcurrentHashMap<>();

    private final Precision precision;
    private final String element;
    private final String vector;
    private final String vectorType;
    private final MethodVisitor code;
    private final Deque<Label> openBranches = new ArrayDeque<>();

    private PassCompiler(Precision precision, MethodVisitor code) {
        this.precision = precision;
        this.element = precision == Precision.F64 ? "D" : "F";
        this.vector = API + (precision == Precision.F64 ? "DoubleVector" : "FloatVector");
        this.vectorType = "L" + vector + ";";
        this.code = code;
    }

    static Pass compile(Precision precision, List<Instruction> instructions) {
        return COMPILED.computeIfAbsent(new Source(precision, instructions), PassCompiler::define);
    }

    private static Pass define(Source source) {
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        String pass = Type.getInternalName(Pass.class);
        type.visit(
                Opcodes.V17,
                Opcodes.ACC_FINAL,
                pass + source.precision() + "x" + source.instructions().size(),
                null,
                OBJECT,
                new String[] {pass});
        MethodVisitor constructor = type.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        MethodVisitor run = type.visitMethod(Opcodes.ACC_PUBLIC, "run", "(L" + OBJECT + ";II)Z", null, null);
        new PassCompiler(source.precision(), run).loop(source.instructions());
        try {
            Class<?> defined = MethodHandles.lookup()
                    .defineHiddenClass(type.toByteArray(), true)
                    .lookupClass();
            return defined.asSubclass(Pass.class).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot load a compiled pass", e);
        }
    }

    private void loop(List<Instruction> instructions) {
        Label test = new Label();
        Label done = new Label();
        code.visitVarInsn(Opcodes.ALOAD, SLOTS);
        code.visitTypeInsn(Opcodes.CHECKCAST, "[" + element);
        code.visitVarInsn(Opcodes.ASTORE, SLOTS);
        code.visitInsn(Opcodes.ICONST_0);
        code.visitVarInsn(Opcodes.ISTORE, FAILED);
        code.visitLabel(test);
        code.visitVarInsn(Opcodes.ILOAD, LANE);
        code.visitVarInsn(Opcodes.ILOAD, TO);
        code.visitJumpInsn(Opcodes.IF_ICMPGE, done);
        for (int i = 0; i < instructions.size(); i++) {
            Instruction instruction = instructions.get(i);
            emit(instruction);
            if (!instruction.op().isStatement()) {
                code.visitVarInsn(Opcodes.ASTORE, FIRST_VALUE + i);
            }
        }
        code.visitIincInsn(LANE, Lanes.perVector(precision));
        code.visitJumpInsn(Opcodes.GOTO, test);
        code.visitLabel(done);
        code.visitVarInsn(Opcodes.ILOAD, FAILED);
        code.visitInsn(Opcodes.IRETURN);
        code.visitMaxs(0, 0);
    }

    private void emit(Instruction instruction) {
        Op op = instruction.op();
        String name = op.name().toLowerCase(Locale.ROOT);
        List<Integer> operands = instruction.operands();
        for (int i = 0; i < operands.size(); i++) {
            if (i == 1 && (op == Op.LT || op == Op.LE || op == Op.EQ)) {
                code.visitFieldInsn(Opcodes.GETSTATIC, OPERATORS, op.name(), COMPARISON_TYPE);
            }
            code.visitVarInsn(Opcodes.ALOAD, FIRST_VALUE + operands.get(i));
        }
        switch (op) {
            case CONSTANT -> {
                pushSpecies();
                double value = instruction.literal();
                code.visitLdcInsn(precision == Precision.F64 ? (Object) value : (Object) (float) value);
                create("broadcast", element);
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
            case IF_ANY -> {
                call(MASK, "anyTrue", "", "Z");
                openBranches.push(new Label());
                code.visitJumpInsn(Opcodes.IFEQ, openBranches.element());
            }
            case END -> code.visitLabel(openBranches.pop());
            case EXPECT -> {
                // With no branch, the first failure does not throw the JIT compiler's work away.
                call(MASK, "allTrue", "", "Z");
                code.visitInsn(Opcodes.ICONST_1);
                code.visitInsn(Opcodes.IXOR);
                code.visitVarInsn(Opcodes.ILOAD, FAILED);
                code.visitInsn(Opcodes.IOR);
                code.visitVarInsn(Opcodes.ISTORE, FAILED);
            }
            case TRUTH -> throw new IllegalStateException("a constant mask was not folded away");
        }
    }

    private void pushSpecies() {
        code.visitFieldInsn(Opcodes.GETSTATIC, vector, "SPECIES_PREFERRED", SPECIES_TYPE);
    }

    private void pushAddress(Instruction instruction) {
        code.visitVarInsn(Opcodes.ALOAD, SLOTS);
        code.visitVarInsn(Opcodes.ILOAD, LANE);
        code.visitLdcInsn(Lanes.offset(precision, (int) instruction.literal()));
        code.visitInsn(Opcodes.IADD);
    }

    private void create(String method, String arguments) {
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC, vector, method, "(" + SPECIES_TYPE + arguments + ")" + vectorType, false);
    }

    private void call(String owner, String method, String arguments, String result) {
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, method, "(" + arguments + ")" + result, false);
    }
}
