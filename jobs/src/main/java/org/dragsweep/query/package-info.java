/** SQL over a result folder, with its tables under their own names: DuckDB on one machine, or Spark SQL anywhere. */
package org.dragsweep.query;
