/** Reads and validates a sweep file, and decodes ranges of configuration ids into parameters. */
package org.dragsweep.sweep;
