-- The same statements upgrade the live database, a backup and the contents of an exchange file.

-- What the tutor took to be wrong with a try, and the cue that the child had just been given.
ALTER TABLE attempts ADD COLUMN cause TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN cue TEXT NOT NULL DEFAULT '';

-- Only the SLP's judgments now meet a goal. Up to a child's last day under the old rule, any practice still does.
INSERT OR IGNORE INTO documents
SELECT 'old_rule', origin, '', min(max(at_ms), strftime('%s') * 1000),
    json_quote(min(max(date(at_ms / 1000 + offset_min * 60, 'unixepoch')), date('now', '+1 day')))
FROM attempts WHERE at_ms > 0 AND origin != '' GROUP BY origin;
CREATE INDEX tallies_by_slp ON tallies (child, sound) WHERE by_slp > 0;
