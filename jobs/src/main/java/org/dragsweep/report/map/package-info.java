/** Bins the results over some of their columns, and draws two of those as a PNG. */
package org.dragsweep.report.map;
