-- The least dt that fails (unstable or diverged) at each launch speed, over all the other axes.
-- Under quadratic drag a faster throw fails sooner: Euler's limit is launch_stiffness = 2.
SELECT stepper,
       round(sqrt(vx0 * vx0 + vy0 * vy0 + vz0 * vz0), 9) AS speed,
       min(dt) FILTER (regime IN ('unstable', 'diverged')) AS failing_dt,
       min(launch_stiffness) FILTER (regime IN ('unstable', 'diverged')) AS least_launch_stiffness
FROM results
GROUP BY ALL
ORDER BY stepper, speed;
