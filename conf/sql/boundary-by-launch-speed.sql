-- The least dt that fails (unstable or diverged) at each launch speed, over all the other axes, and the last dt before it.
-- The limit lies between the two, and `boundary` narrows it.
-- Under quadratic drag a faster throw fails sooner: Euler's limit is launch_stiffness = 2.
WITH runs AS (
    SELECT *,
           round(sqrt(vx0 * vx0 + vy0 * vy0 + vz0 * vz0), 9) AS speed,
           regime IN ('unstable', 'diverged') AS fails,
           min(dt) FILTER (fails) OVER (PARTITION BY stepper, speed) AS failing_dt
    FROM results
)
SELECT stepper, speed, failing_dt,
       min(launch_stiffness) FILTER (fails) AS least_launch_stiffness,
       max(dt) FILTER (failing_dt IS NULL OR dt < failing_dt) AS unbroken_dt
FROM runs
GROUP BY stepper, speed, failing_dt
ORDER BY stepper, speed;
