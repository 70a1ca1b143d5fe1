-- Which of the five checks fail, how often, and from what stiffness. No rows means that none fails.
SELECT stepper, precision, name AS failed_check,
       count(*) FILTER (NOT holds) AS failures,
       count(*) AS judged,
       min(stiffness) FILTER (NOT holds) AS least_stiffness,
       min(config_id) FILTER (NOT holds) AS example_id
FROM (UNPIVOT results ON COLUMNS('^check_') INTO NAME name VALUE holds)
GROUP BY ALL
HAVING failures > 0
ORDER BY stepper, precision, failed_check;
