-- The same statements upgrade the live database, a backup and the contents of an exchange file.

-- Attempts. `child`, `session` and `order_ms` are now derived; `Facts` lists what is not.
ALTER TABLE attempts ADD origin TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD computer TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD serial INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD modelled INTEGER NOT NULL DEFAULT 1;
ALTER TABLE attempts ADD cueing TEXT;
ALTER TABLE attempts ADD game TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD guide TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD nearness REAL;
ALTER TABLE attempts ADD was_recorded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD has_recording INTEGER NOT NULL DEFAULT 0;
-- Version 1 recorded all that the scorer judged, and modelled every spoken word but an uncued probe.
UPDATE attempts SET
    origin = child,
    serial = order_ms,
    modelled = kind != 'listening' AND (kind != 'probe' OR cued),
    has_recording = EXISTS (SELECT 1 FROM recordings WHERE attempt = id),
    was_recorded = EXISTS (SELECT 1 FROM recordings WHERE attempt = id) OR (judge = 'scorer' AND kind != 'listening');
CREATE INDEX attempts_by_day ON attempts (child, day);
CREATE INDEX attempts_by_origin ON attempts (origin);
CREATE INDEX attempts_awaiting_sound ON attempts (child, day)
WHERE was_recorded AND NOT has_recording AND left_out IS NULL
    AND verdict IN ('good', 'close', 'not_yet') AND standing IN ('good', 'close', 'not_yet');

-- A recording as it is sent. It is made when the try is logged, so that sending only copies.
CREATE TABLE small_recordings (attempt TEXT PRIMARY KEY, audio BLOB NOT NULL);

-- How much of an attempt has left this computer, and how much the clinic's last receipt had:
-- 0 nothing, 1 the try, 2 the try and its recording.
CREATE TABLE deliveries (
    attempt TEXT PRIMARY KEY,
    sent INTEGER NOT NULL DEFAULT 0,
    confirmed INTEGER NOT NULL DEFAULT 0,
    times INTEGER NOT NULL DEFAULT 0 -- how many files have carried the recording
);
INSERT INTO deliveries SELECT id, 2, 0, 1 FROM attempts WHERE id NOT IN unsent;
DROP TABLE unsent;

-- Documents and codes now stay under the id that they were written with. "join" documents say which ids
-- are one child, and `aliases` is derived from them. A stamp of 0 marks a join that cannot be undone.
CREATE INDEX aliases_by_child ON aliases (child);
CREATE INDEX documents_by_child ON documents (child);
INSERT OR IGNORE INTO documents SELECT 'join', child, id, 0, 'true' FROM aliases WHERE id != child;

-- Every plan is kept. The only one that version 1 had applied to the whole history.
-- Its goal was for its own sound, contexts and level.
UPDATE OR IGNORE documents
SET key = CAST(stamp AS TEXT),
    body = json_object('since_ms', 0, 'plan', json_set(
        json_remove(body, '$.rest_when_stuck', '$.goal'),
        '$.goals', json_array(json_patch(coalesce(json_extract(body, '$.goal'), '{}'), json_object(
            'sound', json_extract(body, '$.sound'),
            'contexts', json(json_extract(body, '$.contexts')),
            'level', nullif(json_extract(body, '$.level'), 'listening')
        )))
    ))
WHERE kind = 'plan' AND json_valid(body);
DELETE FROM documents WHERE kind = 'profile' AND key = 'resumed_at';

-- The count of treasures is its own stamp, so that the larger wins.
UPDATE OR IGNORE documents SET kind = 'world', stamp = CAST(body AS INTEGER)
WHERE kind = 'state' AND key = 'treasures';

INSERT OR IGNORE INTO documents
SELECT 'star', child, star.value, stamp, 'true'
FROM documents, json_each(CASE WHEN json_valid(body) THEN body ELSE '[]' END) AS star
WHERE kind = 'state' AND documents.key = 'report.stars';
DELETE FROM documents WHERE kind = 'state' AND key = 'report.stars';

-- Words and lists removed in the last 30 days, for Undo. They stay on this computer.
CREATE TABLE removals (id TEXT PRIMARY KEY, list TEXT NOT NULL, stamp INTEGER NOT NULL, body TEXT NOT NULL);

-- The random ids of erased children and their lists, and nothing else, so that a restore can ask first.
CREATE TABLE erased (id TEXT PRIMARY KEY);

-- What belongs to this computer alone: its id, its PIN and its shared folder.
CREATE TABLE settings (key TEXT PRIMARY KEY, body TEXT NOT NULL);
INSERT INTO settings VALUES ('computer', json_quote(lower(hex(randomblob(4)))));

-- Version 1 kept what was recorded here as FLAC, and what came in a file as Ogg.
INSERT OR IGNORE INTO documents
SELECT 'state', child, 'from_elsewhere', 0, 'true' FROM attempts JOIN recordings ON attempt = id
GROUP BY child HAVING min(substr(audio, 1, 4) = CAST('OggS' AS BLOB));

-- One row for each member, in the order of their turns.
CREATE TABLE groups (id TEXT NOT NULL, name TEXT NOT NULL, child TEXT NOT NULL, PRIMARY KEY (id, child));

-- Where a child's practice (at home) or plan (at a clinic) is kept up to date.
CREATE TABLE mailboxes (
    child TEXT NOT NULL,
    folder TEXT NOT NULL,
    sends TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT '', -- of the child's records when the file was last written
    written_ms INTEGER,
    heard_ms INTEGER,
    PRIMARY KEY (child, folder, sends)
);

-- The files of a shared folder that have been imported, as they were then.
CREATE TABLE opened_files (fingerprint TEXT PRIMARY KEY, child TEXT NOT NULL);

-- Children whose sessions and tallies must be worked out again when the records are next opened.
CREATE TABLE stale (child TEXT PRIMARY KEY);
INSERT OR IGNORE INTO stale SELECT child FROM aliases;

-- Tallies: sums of `attempts`, so that the caseload need not read them.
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
    PRIMARY KEY (child, day, strand, sound, level, scorer_version, strictness, session, context, support)
) WITHOUT ROWID;
CREATE INDEX tallies_by_child ON tallies (child, order_ms);
CREATE INDEX tallies_by_session ON tallies (session);
CREATE INDEX tallies_by_level ON tallies (child, sound, level) WHERE strand = 'practice';
CREATE INDEX live_tallies ON tallies (day, order_ms) WHERE live > 0;
