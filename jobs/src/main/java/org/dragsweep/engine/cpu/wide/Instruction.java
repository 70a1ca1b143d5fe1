package org.dragsweep.engine.cpu.wide;

import java.util.List;

/**
 * One operation in a pass.
 *
 * @param operands the positions of earlier instructions
 * @param literal a constant's value, or the slot of a load or store
 */
record Instruction(Op op, List<Integer> operands, double literal) {}
