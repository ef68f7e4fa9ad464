-- The same statements upgrade the live database, a backup and the contents of an exchange file.

-- What the tutor took to be wrong with a try, and the cue that the child had just been given.
ALTER TABLE attempts ADD COLUMN cause TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN cue TEXT NOT NULL DEFAULT '';
