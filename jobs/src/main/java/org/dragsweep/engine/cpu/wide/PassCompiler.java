package org.dragsweep.engine.cpu.wide;

import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.dragsweep.model.Precision;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Turns a list of instructions into a class with one loop over the lanes. Subclasses spell the instructions. */
abstract class PassCompiler {
    private static final String OBJECT = "java/lang/Object";

    // The local variables of Pass.run.
    private static final int SLOTS = 1;
    private static final int LANE = 2;
    private static final int TO = 3;
    private static final int FAILED = 4;
    private static final int FIRST_VALUE = 5;

    final Precision precision;
    final Type element;
    final MethodVisitor code;
    private final ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    private final List<Instruction> instructions;

    PassCompiler(Precision precision, List<Instruction> instructions) {
        this.precision = precision;
        this.element = precision == Precision.F64 ? Type.DOUBLE_TYPE : Type.FLOAT_TYPE;
        this.instructions = instructions;
        this.code = type.visitMethod(Opcodes.ACC_PUBLIC, "run", "(L" + OBJECT + ";II)Z", null, null);
    }

    /** How many lanes a turn of the loop covers. */
    abstract int width();

    /** The type in which an operation's result is kept. */
    abstract Type resultOf(Op op);

    /** Leaves an instruction's result on the stack; for IF_ANY and EXPECT, whether any or all of the mask is set. */
    abstract void emit(Instruction instruction);

    final Pass define() {
        String pass = Type.getInternalName(Pass.class);
        type.visit(
                Opcodes.V17,
                Opcodes.ACC_FINAL,
                pass + precision + "x" + width() + "_" + instructions.size(),
                null,
                OBJECT,
                new String[] {pass});
        loop();
        MethodVisitor constructor = type.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        try {
            Class<?> defined = MethodHandles.lookup()
                    .defineHiddenClass(type.toByteArray(), true)
                    .lookupClass();
            return defined.asSubclass(Pass.class).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot load a compiled pass", e);
        }
    }

    private void loop() {
        Label test = new Label();
        Label done = new Label();
        Deque<Label> openBranches = new ArrayDeque<>();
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
            switch (instruction.op()) {
                case TRUTH -> throw new IllegalStateException("a constant mask was not folded away");
                case END -> code.visitLabel(openBranches.pop());
                case STORE -> emit(instruction);
                case IF_ANY -> {
                    emit(instruction);
                    openBranches.push(new Label());
                    code.visitJumpInsn(Opcodes.IFEQ, openBranches.element());
                }
                case EXPECT -> {
                    // With no branch, the first failure does not throw the JIT compiler's work away.
                    emit(instruction);
                    code.visitInsn(Opcodes.ICONST_1);
                    code.visitInsn(Opcodes.IXOR);
                    code.visitVarInsn(Opcodes.ILOAD, FAILED);
                    code.visitInsn(Opcodes.IOR);
                    code.visitVarInsn(Opcodes.ISTORE, FAILED);
                }
                default -> {
                    emit(instruction);
                    access(Opcodes.ISTORE, i);
                }
            }
        }
        code.visitIincInsn(LANE, width());
        code.visitJumpInsn(Opcodes.GOTO, test);
        code.visitLabel(done);
        code.visitVarInsn(Opcodes.ILOAD, FAILED);
        code.visitInsn(Opcodes.IRETURN);
        code.visitMaxs(0, 0);
    }

    private void access(int opcode, int position) {
        code.visitVarInsn(resultOf(instructions.get(position).op()).getOpcode(opcode), FIRST_VALUE + 2 * position);
    }

    final void pushOperand(Instruction instruction, int operand) {
        access(Opcodes.ILOAD, instruction.operands().get(operand));
    }

    final void pushOperands(Instruction instruction) {
        instruction.operands().forEach(position -> access(Opcodes.ILOAD, position));
    }

    final void pushLiteral(Instruction instruction) {
        double value = instruction.literal();
        code.visitLdcInsn(precision == Precision.F64 ? (Object) value : (Object) (float) value);
    }

    /** The array, and the index of the current lane in an instruction's slot. */
    final void pushAddress(Instruction instruction) {
        code.visitVarInsn(Opcodes.ALOAD, SLOTS);
        code.visitVarInsn(Opcodes.ILOAD, LANE);
        code.visitLdcInsn(Lanes.offset(precision, (int) instruction.literal()));
        code.visitInsn(Opcodes.IADD);
    }
}
