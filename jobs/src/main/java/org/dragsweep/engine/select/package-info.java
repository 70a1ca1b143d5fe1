/** Chooses between the engines. */
package org.dragsweep.engine.select;
