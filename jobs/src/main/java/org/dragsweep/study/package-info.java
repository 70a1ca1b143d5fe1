/** Questions that take many runs, or a reference, to answer: errors, boundaries and advice. */
package org.dragsweep.study;
