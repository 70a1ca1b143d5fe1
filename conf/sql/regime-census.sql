-- How many runs of each stepper are in each regime, and the range of dt that they cover.
SELECT stepper, regime,
       count(*) AS runs,
       round(100 * count(*) / sum(count(*)) OVER (PARTITION BY stepper), 2) AS percent,
       min(dt) AS least_dt,
       max(dt) AS greatest_dt
FROM results
GROUP BY stepper, regime
ORDER BY stepper, list_position(['stable', 'ringing', 'stalled', 'unstable', 'diverged'], regime);
