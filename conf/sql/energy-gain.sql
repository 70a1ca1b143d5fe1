-- Runs that gain energy or never stop bouncing, although the floor takes energy at each bounce.
-- A regime speaks of the drag alone, so these may well be stable. A run is endless if it still rises
-- a centimetre in its last quarter: make the sweep long enough for a true ball to have come to rest.
SELECT stepper, dt,
       count(*) AS runs,
       count(*) FILTER (gains_energy) AS gaining,
       max(energy_gain) AS greatest_gain,
       count(*) FILTER (late_height > 0.01) AS endless,
       min(restitution) FILTER (late_height > 0.01) AS least_endless_restitution,
       max(late_height) AS greatest_late_height
FROM results
WHERE restitution < 1 AND regime <> 'diverged'
GROUP BY ALL
ORDER BY stepper, dt;
