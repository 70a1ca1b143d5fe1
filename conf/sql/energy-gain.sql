-- Runs that gain energy or never stop bouncing, although the floor takes energy at each bounce.
-- One whose hops stay below its first is still stable. A run is endless if it still rises
-- a centimetre in its last quarter: make the sweep long enough for a true ball to have come to rest.
-- Endless bouncing begins between last_resting_restitution and least_endless_restitution.
WITH runs AS (
    SELECT *, min(restitution) FILTER (late_height > 0.01) OVER (PARTITION BY stepper, dt) AS endless_from
    FROM results
    WHERE restitution < 1 AND regime <> 'diverged'
)
SELECT stepper, dt,
       count(*) AS runs,
       count(*) FILTER (gains_energy) AS gaining,
       max(energy_gain) AS greatest_gain,
       count(*) FILTER (late_height > 0.01) AS endless,
       min(endless_from) AS least_endless_restitution,
       max(late_height) AS greatest_late_height,
       max(restitution) FILTER (restitution < endless_from) AS last_resting_restitution
FROM runs
GROUP BY ALL
ORDER BY stepper, dt;
