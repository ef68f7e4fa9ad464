-- Ids are random, so that records made on different computers can be merged.

-- Every id that a child has had: two records of one child can be joined.
CREATE TABLE aliases (id TEXT PRIMARY KEY, child TEXT NOT NULL);

-- What can be edited: profiles, plans, adaptations, word lists, game state. The highest stamp wins.
CREATE TABLE documents (
    kind TEXT NOT NULL,
    child TEXT NOT NULL, -- '' for a word list
    key TEXT NOT NULL,
    stamp INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (kind, child, key)
);

CREATE TABLE attempts (
    -- What happened. These columns never change, but for `child` when two records are joined.
    id TEXT PRIMARY KEY,
    child TEXT NOT NULL,
    session TEXT NOT NULL,
    order_ms INTEGER NOT NULL, -- at_ms, raised if need be to follow the child's last attempt
    at_ms INTEGER NOT NULL,
    offset_min INTEGER NOT NULL,
    spent_ms INTEGER NOT NULL,
    age INTEGER,
    kind TEXT NOT NULL,
    sound TEXT NOT NULL,
    word TEXT NOT NULL,
    pronunciation TEXT NOT NULL,
    taught TEXT NOT NULL,
    level TEXT NOT NULL,
    context TEXT NOT NULL,
    cued INTEGER NOT NULL,
    strictness INTEGER NOT NULL,
    judge TEXT NOT NULL,
    verdict TEXT NOT NULL,
    score REAL,
    heard TEXT,
    f3_hz REAL,
    scorer_version TEXT NOT NULL,
    other_voice INTEGER NOT NULL,
    -- Derived from those and from `judgements`.
    day TEXT NOT NULL,
    standing TEXT NOT NULL,
    standing_judge TEXT NOT NULL,
    left_out TEXT,
    overrule TEXT,
    rating REAL,
    sampled INTEGER NOT NULL DEFAULT 0,
    self_rating INTEGER
);
CREATE INDEX attempts_by_child ON attempts (child, order_ms, id);
CREATE INDEX attempts_by_session ON attempts (session);

-- Kept apart from `attempts`, whose rows stay narrow and so quick to scan.
CREATE TABLE details (attempt TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE recordings (attempt TEXT PRIMARY KEY, audio BLOB NOT NULL);

-- Append-only. A judgement may arrive before its attempt does.
CREATE TABLE judgements (
    id TEXT PRIMARY KEY,
    child TEXT NOT NULL,
    attempt TEXT NOT NULL,
    stamp INTEGER NOT NULL,
    kind TEXT NOT NULL,
    verdict TEXT,
    rating REAL
);
CREATE INDEX judgements_by_attempt ON judgements (attempt, stamp, id);
CREATE INDEX judgements_by_child ON judgements (child);

-- Sums of `attempts`, so that the caseload need not read them.
CREATE TABLE tallies (
    child TEXT NOT NULL,
    session TEXT NOT NULL,
    kind TEXT NOT NULL,
    sound TEXT NOT NULL,
    level TEXT NOT NULL,
    scorer_version TEXT NOT NULL,
    strictness INTEGER NOT NULL,
    day TEXT NOT NULL,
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
    by_slp INTEGER NOT NULL
);
CREATE INDEX tallies_by_child ON tallies (child, order_ms);
CREATE INDEX tallies_by_session ON tallies (session);

-- Attempts made on this computer that no exchange file has yet carried whole.
CREATE TABLE unsent (attempt TEXT PRIMARY KEY);

-- The word lists made on this computer. No exchange file changes them, and only they can be edited.
CREATE TABLE own_lists (id TEXT PRIMARY KEY);

-- A therapist's pictures and recordings, named by their SHA-256.
CREATE TABLE media (
    id TEXT PRIMARY KEY,
    received INTEGER NOT NULL, -- from another computer, so not worth sending back each week
    data BLOB NOT NULL
);

-- The codes that open a child's exchange files.
CREATE TABLE codes (salt TEXT PRIMARY KEY, child TEXT NOT NULL, code TEXT NOT NULL);
