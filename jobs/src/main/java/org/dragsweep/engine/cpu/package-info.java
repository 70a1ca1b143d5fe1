/**
 * The CPU engine. The physics ({@code Forces}, {@code Step}, {@code Walls}) is written once, for three dimensions and
 * any precision, and compiled for each kind of batch into a few short vector loops. Those run over a block of bodies
 * with no per-body conditions; what happens once in a run (a burn, the tail, the end) is done between steps.
 */
package org.dragsweep.engine.cpu;
