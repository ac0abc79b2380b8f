-- The tables of db/migration, for the demo without servers. A time is in milliseconds.

CREATE TABLE article (
    id           INTEGER PRIMARY KEY,
    title        TEXT    NOT NULL,
    author       TEXT    NOT NULL,
    body         TEXT    NOT NULL,
    like_count   INTEGER NOT NULL DEFAULT 0,
    like_version INTEGER NOT NULL DEFAULT 0,
    locked       INTEGER NOT NULL DEFAULT 0,
    updated_at   INTEGER NOT NULL DEFAULT (unixepoch() * 1000)
);

CREATE TRIGGER edited AFTER UPDATE OF title, body ON article BEGIN
    UPDATE article SET updated_at = unixepoch() * 1000 WHERE id = new.id;
END;

CREATE TABLE comment (
    id           INTEGER PRIMARY KEY,
    article_id   INTEGER NOT NULL,
    author       TEXT    NOT NULL,
    body         TEXT    NOT NULL,
    like_count   INTEGER NOT NULL DEFAULT 0,
    score        INTEGER NOT NULL DEFAULT 0,
    like_version INTEGER NOT NULL DEFAULT 0,
    owner_untold INTEGER,
    draft        TEXT    UNIQUE,
    updated_at   INTEGER NOT NULL DEFAULT (unixepoch() * 1000)
);

CREATE INDEX by_score ON comment (article_id, score DESC, id);
