-- The whole schema, in SQL that MySQL 8.0, MariaDB 10.11 and TiDB share. Flyway applies it at start-up.
-- Times are epoch milliseconds, so that no time zone setting can shift them.

-- One row: this store's name, and which instance relays the outbox at the moment.
CREATE TABLE like_store (
    id          TINYINT     NOT NULL PRIMARY KEY,
    store_id    CHAR(36)    NOT NULL,
    relay_owner CHAR(36)    NULL,
    relay_until DATETIME(3) NULL
) DEFAULT CHARSET = ascii;

INSERT INTO like_store (id, store_id) VALUES (1, UUID());

-- `events` and `routing_key` are as last configured, for a type that has left the configuration and still drains.
CREATE TABLE like_type (
    id          SMALLINT     NOT NULL AUTO_INCREMENT PRIMARY KEY,
    name        VARCHAR(32)  NOT NULL,
    events      VARCHAR(16)  NOT NULL,
    routing_key VARCHAR(255) NOT NULL,
    UNIQUE KEY by_name (name)
) DEFAULT CHARSET = ascii COLLATE = ascii_general_ci;

-- A row's lock is the only lock on the write path: whoever changes a partition's records or counts holds it.
CREATE TABLE like_partition (
    type_id             SMALLINT    NOT NULL,
    partition_index     SMALLINT    NOT NULL,
    partition_count     SMALLINT    NOT NULL,
    phase               VARCHAR(16) NOT NULL,
    epoch               BIGINT      NOT NULL,
    checkpoint_millis   BIGINT      NOT NULL,
    checkpoint_sequence BIGINT      NOT NULL,
    recoveries          BIGINT      NOT NULL,
    PRIMARY KEY (type_id, partition_index)
) DEFAULT CHARSET = ascii;

CREATE TABLE like_record (
    type_id   SMALLINT     NOT NULL,
    biz_id    BIGINT       NOT NULL,
    user_hash INT UNSIGNED NOT NULL,
    user_id   BIGINT       NOT NULL,
    liked_at  BIGINT       NOT NULL,
    -- One like for each user and item; a page of Redis is one short range of it.
    PRIMARY KEY (type_id, biz_id, user_hash, user_id),
    -- "My likes", and erasing a user.
    KEY by_user (type_id, user_id, liked_at, biz_id),
    -- "Who liked this".
    KEY by_item (type_id, biz_id, liked_at, user_id)
);

-- A row outlives its last like, so that its version keeps rising.
CREATE TABLE like_count (
    type_id     SMALLINT NOT NULL,
    biz_id      BIGINT   NOT NULL,
    liked_times BIGINT   NOT NULL,
    version     BIGINT   NOT NULL,
    PRIMARY KEY (type_id, biz_id),
    -- The ranking.
    KEY by_count (type_id, liked_times, biz_id)
);

-- Messages that the broker has not confirmed yet. On TiDB, ids rise across servers only with AUTO_ID_CACHE=1.
CREATE TABLE like_outbox (
    id          BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
    message_id  CHAR(36)     NOT NULL,
    routing_key VARCHAR(255) NOT NULL,
    body        MEDIUMTEXT   NOT NULL,
    created_at  BIGINT       NOT NULL
) DEFAULT CHARSET = ascii /*T![auto_id_cache] AUTO_ID_CACHE=1 */;
