/**
 * The HTML report. Each section is a record here, which reaches the script of the same name as JSON. Every number is
 * worked out on this side, so the physics has no copy in JavaScript.
 */
package org.dragsweep.report.page;
