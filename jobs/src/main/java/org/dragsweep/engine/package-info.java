/**
 * What an engine is given and what it gives back. An engine only steps bodies: the coefficients that go in and the
 * verdicts that come out are worked out by code that all engines share, in {@code org.dragsweep.analysis}.
 */
package org.dragsweep.engine;
