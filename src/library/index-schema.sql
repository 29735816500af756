-- A cache of what the files hold. Raise INDEX_VERSION with any change here or to what is
-- computed for it, and it is rebuilt.

-- Rows outlive their files, so that a folder that returns is not decrypted again.
CREATE TABLE files (
  path TEXT PRIMARY KEY,
  stamp INTEGER NOT NULL,
  digest TEXT, -- NULL if the file could not be read
  run INTEGER,
  problem TEXT,
  missing_since INTEGER
) WITHOUT ROWID;
CREATE INDEX files_by_run ON files (run, missing_since);
CREATE INDEX files_with_problems ON files (problem) WHERE problem IS NOT NULL;

-- A zip has a row, and so has each chart in it, with a path that leads into the zip.
CREATE TABLE charts (
  path TEXT PRIMARY KEY,
  stamp INTEGER, -- NULL inside a zip
  floor_hash INTEGER,
  legacy_floor_hash INTEGER,
  title_hash INTEGER, -- for replays that have no other
  level INTEGER, -- as in details; NULL if it is no chart
  song TEXT,
  artist TEXT,
  charter TEXT,
  n_floors INTEGER,
  preference INTEGER, -- among the files of one level; negative for the editor's backup
  play_hash INTEGER, -- shared by charts that differ only in their looks
  speed_hash INTEGER, -- with these, a run rules a chart out without reading it
  time_hash INTEGER,
  legacy_speed_hash INTEGER,
  legacy_time_hash INTEGER,
  has_run INTEGER, -- a zip with a shared run
  problem TEXT
) WITHOUT ROWID;
CREATE INDEX charts_by_hash ON charts (floor_hash);
CREATE INDEX charts_by_title ON charts (title_hash);
CREATE INDEX charts_by_legacy_hash ON charts (legacy_floor_hash);

CREATE TABLE traces (
  path TEXT PRIMARY KEY,
  stamp INTEGER NOT NULL,
  id TEXT,
  title TEXT,
  kind TEXT,
  date INTEGER,
  tick_count INTEGER,
  problem TEXT
) WITHOUT ROWID;

CREATE TABLE folder_problems (path TEXT PRIMARY KEY, problem TEXT NOT NULL) WITHOUT ROWID;

-- A search reads all of this table, so it holds only what is searched and sorted.
CREATE TABLE runs (
  key INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused: a window may still hold an old one
  present INTEGER NOT NULL DEFAULT 0,
  title TEXT NOT NULL, -- song and artist, folded
  x_accuracy REAL,
  unstable_rate REAL,
  date INTEGER,
  outcome INTEGER NOT NULL,
  judge_mode TEXT NOT NULL,
  progress REAL,
  mean_ms REAL,
  accuracy REAL,
  rate REAL,
  flags INTEGER NOT NULL,
  end_floor INTEGER NOT NULL,
  contest INTEGER, -- shared by runs that compete for one personal best
  twin INTEGER -- another recording of the same attempt, which is shown instead
);
CREATE INDEX runs_by_title ON runs (title);
CREATE INDEX runs_by_x_accuracy ON runs (x_accuracy);
CREATE INDEX runs_by_unstable_rate ON runs (unstable_rate);
CREATE INDEX runs_by_date ON runs (date);
CREATE INDEX runs_by_progress ON runs (progress, outcome);
CREATE INDEX runs_by_mean ON runs (mean_ms);
CREATE INDEX absent_runs ON runs (present) WHERE NOT present;
CREATE INDEX runs_by_twin ON runs (twin) WHERE twin IS NOT NULL;
CREATE INDEX runs_by_rank ON runs (contest, present, end_floor DESC, x_accuracy DESC, date);

CREATE TABLE details (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  song TEXT NOT NULL,
  artist TEXT NOT NULL,
  start_progress REAL,
  histogram BLOB NOT NULL,
  audio_file_name TEXT NOT NULL,
  audio_hash TEXT NOT NULL,
  level_path TEXT NOT NULL,
  floor_hash INTEGER NOT NULL,
  legacy_floor_hash INTEGER NOT NULL,
  chart_path TEXT,
  search_stamp INTEGER NOT NULL, -- of the charts that were considered
  attempt INTEGER, -- the same in two recordings of one attempt
  is_ours INTEGER NOT NULL, -- recorded by Reprise
  level INTEGER NOT NULL, -- shared by the runs of one chart
  alike INTEGER, -- and by those that were also played alike; NULL if edited or autoplay
  charter TEXT NOT NULL -- of the linked chart
);
CREATE INDEX details_by_level ON details (level, alike);
CREATE INDEX our_recordings ON details (is_ours) WHERE is_ours;

-- Enough of each run to link a chart that turns up later, and for its statistics, without
-- decrypting it again.
CREATE TABLE outlines (key INTEGER PRIMARY KEY, data BLOB NOT NULL);

CREATE TABLE bests (contest INTEGER PRIMARY KEY, run INTEGER NOT NULL UNIQUE);

CREATE TRIGGER file_added AFTER INSERT ON files BEGIN
  UPDATE runs SET present = 1 WHERE key = new.run AND NOT present AND twin IS NULL;
END;

CREATE TRIGGER file_changed AFTER UPDATE ON files BEGIN
  UPDATE runs
  SET present = EXISTS (SELECT 1 FROM files WHERE run = runs.key AND missing_since IS NULL)
  WHERE key IN (old.run, new.run) AND twin IS NULL;
END;

CREATE TRIGGER run_changed AFTER UPDATE OF present, contest ON runs BEGIN
  DELETE FROM bests WHERE contest = old.contest;
  DELETE FROM bests WHERE contest = new.contest;
  INSERT INTO bests
    SELECT contest, key FROM runs WHERE contest = new.contest AND present = 1
    ORDER BY end_floor DESC, x_accuracy DESC, date LIMIT 1;
  INSERT INTO bests
    SELECT contest, key FROM runs
    WHERE contest = old.contest AND present = 1 AND old.contest IS NOT new.contest
    ORDER BY end_floor DESC, x_accuracy DESC, date LIMIT 1;
END;

CREATE TRIGGER run_removed AFTER DELETE ON runs BEGIN
  DELETE FROM details WHERE key = old.key;
  DELETE FROM outlines WHERE key = old.key;
END;
