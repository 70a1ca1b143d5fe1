/**
 * A small language for arithmetic on many bodies at once, and its translation into calls of the JDK's Vector API.
 *
 * <p>The Vector API is fast only in flat loops of one element type: a vector that crosses a method call, or code
 * shared by float and double, is boxed and runs tens of times slower. So the physics is written once against {@link
 * org.dragsweep.engine.cpu.wide.Wide}, with as many helper methods as it likes. Running that code lists its
 * operations, less those on terms that the sweep leaves at zero, and the list becomes one flat loop for one precision.
 * Nothing is reordered or fused.
 */
package org.dragsweep.engine.cpu.wide;
