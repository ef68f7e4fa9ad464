-- The same statements upgrade the live database, a backup and the contents of an exchange file.

-- Each other computer that a record is exchanged with, and what its latest file said that it holds.
CREATE TABLE readers (
    child TEXT NOT NULL,
    computer TEXT NOT NULL, -- '' if its files do not say
    sends TEXT NOT NULL, -- 'plan' from a clinic, 'practice' from a home
    stamp INTEGER NOT NULL, -- of that file, which tells it from an older one
    heard_ms INTEGER NOT NULL,
    awaited INTEGER NOT NULL, -- how many of a home's tries have not arrived here
    receipt TEXT NOT NULL, -- by id: 1 for a try, 2 for a try with its recording, or for a list's media
    PRIMARY KEY (child, computer)
);
INSERT INTO readers
SELECT child, '', 'plan', 0,
    coalesce((SELECT max(heard_ms) FROM mailboxes WHERE mailboxes.child = attempts.child), 0),
    0, json_group_object(id, confirmed)
FROM attempts JOIN deliveries ON attempt = id WHERE confirmed GROUP BY child;
INSERT OR IGNORE INTO readers
SELECT child, '', sends, 0, heard_ms, 0, '{}' FROM (
    SELECT child, iif(sends = 'plan', 'practice', 'plan') AS sends, heard_ms FROM mailboxes WHERE heard_ms
);
ALTER TABLE mailboxes RENAME TO old_mailboxes;
CREATE TABLE mailboxes (
    child TEXT NOT NULL,
    folder TEXT NOT NULL,
    sends TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT '', -- of the records, and the file's digest, when it was last written
    written_ms INTEGER,
    PRIMARY KEY (child, folder, sends)
);
INSERT INTO mailboxes SELECT child, folder, sends, '', written_ms FROM old_mailboxes;
DROP TABLE old_mailboxes;

-- How much of an attempt has gone into files that a person carries: 1 the try, 2 its recording too.
ALTER TABLE deliveries RENAME TO old_deliveries;
CREATE TABLE deliveries (
    attempt TEXT NOT NULL,
    series TEXT NOT NULL, -- '' for practice files; the day, for the files of one whole history
    sent INTEGER NOT NULL,
    times INTEGER NOT NULL, -- how many files have carried the recording
    PRIMARY KEY (attempt, series)
);
INSERT INTO deliveries SELECT attempt, '', sent, times FROM old_deliveries;
DROP TABLE old_deliveries;

-- A code belongs to each record whose files have come under it.
ALTER TABLE codes RENAME TO old_codes;
CREATE TABLE codes (salt TEXT NOT NULL, child TEXT NOT NULL, code TEXT NOT NULL, PRIMARY KEY (salt, child));
INSERT INTO codes SELECT * FROM old_codes ORDER BY rowid;
DROP TABLE old_codes;

-- A record may have a home if it has a code, or tries that were made alone on another computer.
INSERT OR IGNORE INTO documents
SELECT 'state', id, 'has_home', 0, 'true' FROM aliases
WHERE id IN (SELECT child FROM codes) OR id IN (
    SELECT origin FROM attempts WHERE cueing IS NULL AND computer != ''
        AND json_quote(computer) NOT IN (SELECT body FROM settings WHERE key = 'computer')
);

-- What an adult has edited in the last 30 days, for Undo. It stays on this computer.
CREATE TABLE changes (
    id TEXT PRIMARY KEY,
    subject TEXT NOT NULL, -- the id of a child or of a word list
    stamp INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO changes SELECT id, list, stamp, json_object('of_list', json(body)) FROM removals WHERE json_valid(body);
DROP TABLE removals;

-- The files of a shared folder that have been imported: a digest of the path, and one of the size and time.
DROP TABLE opened_files;
CREATE TABLE opened_files (place TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, child TEXT NOT NULL);

-- A goal's standing is worked out from all of its sessions. This index holds all that it reads.
DROP INDEX tallies_by_level;
CREATE INDEX tallies_by_goal ON tallies (
    child, sound, began_ms, session, scorer_version, strictness, judged, good, by_grown_up, by_slp, live
) WHERE strand = 'practice';

-- Live sessions stand alone, a session begins when its own clock says, and a joined child's homes are lent
-- the plan. The children whom that touches are worked out again.
INSERT OR IGNORE INTO stale
SELECT child FROM attempts WHERE cueing IS NOT NULL OR order_ms != at_ms
UNION SELECT child FROM aliases WHERE id != child;
