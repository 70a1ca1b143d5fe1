-- The order of accuracy that each stepper shows when its step is halved.
-- A run is not judged where its miss is no more than rounding.
SELECT stepper, precision,
       count(observed_order) AS judged,
       round(min(observed_order), 3) AS least,
       round(median(observed_order), 3) AS median,
       round(max(observed_order), 3) AS greatest
FROM results
GROUP BY ALL
ORDER BY ALL;
