-- The same statements upgrade the live database, a backup and the contents of an exchange file.

-- A goal may name a vocalic r's place in the word, so tallies are also kept apart by that, and are made again.
INSERT OR IGNORE INTO stale SELECT DISTINCT child FROM attempts;
DROP TABLE tallies;
CREATE TABLE tallies (
    child TEXT NOT NULL,
    day TEXT NOT NULL,
    strand TEXT NOT NULL,
    sound TEXT NOT NULL,
    level TEXT NOT NULL,
    scorer_version TEXT NOT NULL,
    strictness INTEGER NOT NULL,
    session TEXT NOT NULL,
    context TEXT NOT NULL,
    narrow_context TEXT NOT NULL,
    support TEXT NOT NULL,
    order_ms INTEGER NOT NULL,
    at_ms INTEGER NOT NULL,
    offset_min INTEGER NOT NULL,
    spent_ms INTEGER NOT NULL,
    tries INTEGER NOT NULL,
    unusable INTEGER NOT NULL,
    other_voice INTEGER NOT NULL,
    judged INTEGER NOT NULL,
    good INTEGER NOT NULL,
    by_grown_up INTEGER NOT NULL,
    by_slp INTEGER NOT NULL,
    live INTEGER NOT NULL,
    began_ms INTEGER NOT NULL,
    -- In this order, the caseload sums a child's days without sorting them.
    PRIMARY KEY (child, day, strand, sound, level, scorer_version, strictness, session, narrow_context, support)
) WITHOUT ROWID;
CREATE INDEX tallies_by_child ON tallies (child, order_ms);
CREATE INDEX tallies_by_start ON tallies (child, sound, began_ms);
CREATE INDEX tallies_by_session ON tallies (session);
CREATE INDEX live_tallies ON tallies (day, order_ms) WHERE live > 0;
CREATE INDEX tallies_by_slp ON tallies (child, sound) WHERE by_slp > 0;
CREATE INDEX tallies_by_goal ON tallies (
    child, sound, began_ms, session, scorer_version, strictness, judged, good, by_grown_up, by_slp, live
) WHERE strand = 'practice';
