-- For each pair of steppers, in how many configurations each has the better regime.
WITH runs AS (
    -- The nth run of each stepper is the same configuration.
    SELECT stepper,
           row_number() OVER (PARTITION BY stepper ORDER BY config_id) AS twin,
           list_position(['stable', 'ringing', 'stalled', 'unstable', 'diverged'], regime) AS badness
    FROM results
)
SELECT a.stepper, b.stepper AS rival,
       count(*) FILTER (a.badness < b.badness) AS better,
       count(*) FILTER (a.badness = b.badness) AS alike,
       count(*) FILTER (a.badness > b.badness) AS worse
FROM runs a JOIN runs b USING (twin)
WHERE a.stepper < b.stepper
GROUP BY ALL
ORDER BY ALL;
