package org.dragsweep.engine.cpu.wide;

import java.util.List;
import org.dragsweep.model.Precision;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Spells a pass in plain arithmetic, a lane at a time. A mask is an int, 0 or 1. */
final class ScalarCompiler extends PassCompiler {
    ScalarCompiler(Precision precision, List<Instruction> instructions) {
        super(precision, instructions);
    }

    @Override
    int width() {
        return 1;
    }

    @Override
    Type resultOf(Op op) {
        return op.givesMask() ? Type.INT_TYPE : element;
    }

    @Override
    void emit(Instruction instruction) {
        Op op = instruction.op();
        if (op == Op.LOAD || op == Op.STORE) {
            pushAddress(instruction);
        }
        if (op != Op.BLEND) {
            pushOperands(instruction);
        }
        switch (op) {
            case CONSTANT -> pushLiteral(instruction);
            case LOAD -> typed(Opcodes.IALOAD);
            case STORE -> typed(Opcodes.IASTORE);
            case ADD -> typed(Opcodes.IADD);
            case SUB -> typed(Opcodes.ISUB);
            case MUL -> typed(Opcodes.IMUL);
            case DIV -> typed(Opcodes.IDIV);
            case ABS -> math("abs", element);
            case SQRT -> squareRoot();
            case BLEND -> {
                pushOperand(instruction, 2);
                choose(Opcodes.IFEQ, () -> pushOperand(instruction, 1), () -> pushOperand(instruction, 0));
            }
            case LT -> compare(Opcodes.IFGE);
            case LE -> compare(Opcodes.IFGT);
            case EQ -> compare(Opcodes.IFNE);
            case AND -> code.visitInsn(Opcodes.IAND);
            case OR -> code.visitInsn(Opcodes.IOR);
            case NOT -> {
                code.visitInsn(Opcodes.ICONST_1);
                code.visitInsn(Opcodes.IXOR);
            }
            case IF_ANY, EXPECT -> {}
            case TRUTH, END -> throw new IllegalArgumentException(op + " has no spelling");
        }
    }

    private void typed(int intOpcode) {
        code.visitInsn(element.getOpcode(intOpcode));
    }

    private void math(String name, Type type) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Math", name, Type.getMethodDescriptor(type, type), false);
    }

    /** A double's root, rounded to a float, is the float's own correctly rounded root. */
    private void squareRoot() {
        boolean single = precision == Precision.F32;
        code.visitInsn(single ? Opcodes.F2D : Opcodes.NOP);
        math("sqrt", Type.DOUBLE_TYPE);
        code.visitInsn(single ? Opcodes.D2F : Opcodes.NOP);
    }

    /** A NaN compares as greater, and so fails all three tests. */
    private void compare(int jumpIfFalse) {
        code.visitInsn(precision == Precision.F64 ? Opcodes.DCMPG : Opcodes.FCMPG);
        choose(jumpIfFalse, () -> code.visitInsn(Opcodes.ICONST_1), () -> code.visitInsn(Opcodes.ICONST_0));
    }

    private void choose(int jumpIfFalse, Runnable then, Runnable otherwise) {
        Label skip = new Label();
        Label done = new Label();
        code.visitJumpInsn(jumpIfFalse, skip);
        then.run();
        code.visitJumpInsn(Opcodes.GOTO, done);
        code.visitLabel(skip);
        otherwise.run();
        code.visitLabel(done);
    }
}
