/**
 * From parameters to verdicts, whichever engine does the stepping: the coefficients that an engine is given, and the
 * regimes, measurements, theory, checks and trajectories that follow from what it gives back.
 */
package org.dragsweep.analysis;
