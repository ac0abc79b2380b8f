-- The whole schema for SQLite. The tables and columns are those of the MySQL files, which explain them.
-- A table WITHOUT ROWID is kept in the order of its primary key, as MySQL keeps every table.

CREATE TABLE like_store (
    id       INTEGER NOT NULL PRIMARY KEY,
    store_id TEXT    NOT NULL,
    id_key   TEXT    NULL,
    user_ids TEXT    NOT NULL DEFAULT 'NUMBER'
);

INSERT INTO like_store (id, store_id) VALUES (1, lower(hex(randomblob(16))));

CREATE TABLE like_type (
    id           INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name         TEXT    NOT NULL COLLATE NOCASE UNIQUE,
    events       TEXT    NOT NULL,
    routing_key  TEXT    NOT NULL,
    ids          TEXT    NOT NULL,
    reactions    TEXT    NOT NULL,
    is_exclusive BOOLEAN NOT NULL
);

CREATE TABLE like_reaction (
    id      INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    type_id INTEGER NOT NULL,
    name    TEXT    NOT NULL COLLATE NOCASE,
    UNIQUE (type_id, name)
);

CREATE TABLE like_partition (
    type_id             INTEGER NOT NULL,
    partition_index     INTEGER NOT NULL,
    partition_count     INTEGER NOT NULL,
    phase               TEXT    NOT NULL,
    epoch               INTEGER NOT NULL,
    checkpoint_millis   INTEGER NOT NULL,
    checkpoint_sequence INTEGER NOT NULL,
    recoveries          INTEGER NOT NULL,
    PRIMARY KEY (type_id, partition_index)
) WITHOUT ROWID;

CREATE TABLE like_record (
    type_id   INTEGER NOT NULL,
    biz_id    INTEGER NOT NULL,
    user_hash INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    liked_at  INTEGER NOT NULL,
    PRIMARY KEY (type_id, biz_id, user_hash, user_id)
) WITHOUT ROWID;

-- "My likes", and erasing a user.
CREATE INDEX like_record_by_user ON like_record (type_id, user_id, liked_at, biz_id);

-- "Who liked this", and filling a window.
CREATE INDEX like_record_by_item ON like_record (type_id, biz_id, liked_at, user_id);

CREATE TABLE like_count (
    type_id     INTEGER NOT NULL,
    biz_id      INTEGER NOT NULL,
    liked_times INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    PRIMARY KEY (type_id, biz_id)
) WITHOUT ROWID;

-- The ranking, and the items that nobody likes any more.
CREATE INDEX like_count_by_count ON like_count (type_id, liked_times, biz_id);

CREATE TABLE like_name (
    type_id INTEGER NOT NULL,
    id      INTEGER NOT NULL,
    name    BLOB    NOT NULL,
    doomed  TEXT    NULL,
    PRIMARY KEY (type_id, id)
) WITHOUT ROWID;

CREATE TABLE like_window (
    type_id      INTEGER NOT NULL,
    seconds      INTEGER NOT NULL,
    phase        TEXT    NOT NULL,
    first_bucket INTEGER NOT NULL,
    filled_to    INTEGER NOT NULL,
    wanted_at    INTEGER NOT NULL,
    PRIMARY KEY (type_id, seconds)
) WITHOUT ROWID;

CREATE TABLE like_trend (
    type_id INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    biz_id  INTEGER NOT NULL,
    likes   INTEGER NOT NULL,
    oldest  INTEGER NOT NULL,
    buckets TEXT    NOT NULL,
    PRIMARY KEY (type_id, seconds, biz_id)
) WITHOUT ROWID;

-- The window's ranking.
CREATE INDEX like_trend_by_count ON like_trend (type_id, seconds, likes, biz_id);

-- AUTOINCREMENT never gives an id out again, so a late confirmation cannot remove a newer message.
CREATE TABLE like_outbox (
    id          INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    destination TEXT    NOT NULL,
    message_id  TEXT    NOT NULL,
    routing_key TEXT    NOT NULL,
    created_at  INTEGER NOT NULL,
    body        TEXT    NOT NULL
);

-- One destination's messages, in order.
CREATE INDEX like_outbox_by_destination ON like_outbox (destination, id);

CREATE TABLE like_destination (
    name       TEXT    NOT NULL PRIMARY KEY,
    types      TEXT    NOT NULL,
    wanted_at  INTEGER NOT NULL,
    last_error TEXT    NULL
) WITHOUT ROWID;

CREATE TABLE like_lease (
    name    TEXT    NOT NULL PRIMARY KEY,
    owner   TEXT    NOT NULL,
    ends_at INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE like_instance (
    id             TEXT    NOT NULL PRIMARY KEY,
    redis_address  TEXT    NOT NULL,
    redis_database INTEGER NOT NULL,
    key_prefix     TEXT    NOT NULL,
    beat           INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE like_item (
    type_id   INTEGER NOT NULL,
    biz_id    INTEGER NOT NULL,
    state     TEXT    NOT NULL,
    owner_id  INTEGER NOT NULL,
    into_id   INTEGER NOT NULL,
    into_name BLOB    NOT NULL,
    PRIMARY KEY (type_id, biz_id)
) WITHOUT ROWID;

-- The likes that a user has received, and erasing or merging that user.
CREATE INDEX like_item_by_owner ON like_item (owner_id, type_id, biz_id, state);

CREATE TABLE like_user (
    user_id     INTEGER NOT NULL PRIMARY KEY,
    blocked     BOOLEAN NOT NULL,
    tokens_from INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    name        TEXT    NOT NULL
);

-- What an instance has not read yet.
CREATE INDEX like_user_by_version ON like_user (version, user_id);

CREATE TABLE like_job (
    id   INTEGER NOT NULL PRIMARY KEY,
    work TEXT    NOT NULL
);

CREATE TABLE like_note (
    kind     TEXT    NOT NULL,
    type_id  INTEGER NOT NULL,
    id       INTEGER NOT NULL,
    noted_at INTEGER NOT NULL,
    PRIMARY KEY (kind, type_id, id)
) WITHOUT ROWID;
