-- What the service has been told of an item. `owner_id` is 0 for none. A merged item has its target's number, and its name if it has one.
CREATE TABLE like_item (
    type_id   SMALLINT        NOT NULL,
    biz_id    BIGINT          NOT NULL,
    state     VARCHAR(8)      NOT NULL,
    owner_id  BIGINT          NOT NULL,
    into_id   BIGINT          NOT NULL,
    into_name VARBINARY(2048) NOT NULL,
    PRIMARY KEY (type_id, biz_id),
    -- The likes that a user has received, and erasing or merging that user.
    INDEX by_owner (owner_id, type_id, biz_id, state)
);

-- Marks on users. `tokens_from` is when their tokens were last revoked, or 0. Only a blocked user has a name here.
CREATE TABLE like_user (
    user_id     BIGINT       NOT NULL PRIMARY KEY,
    blocked     BOOLEAN      NOT NULL,
    tokens_from BIGINT       NOT NULL,
    version     BIGINT       NOT NULL,
    name        VARCHAR(255) NOT NULL,
    -- What an instance has not read yet.
    INDEX by_version (version, user_id)
) DEFAULT CHARSET = utf8mb4;

-- The merges, erasures and purges that are under way, in the order of their turns.
CREATE TABLE like_job (
    id   BIGINT NOT NULL PRIMARY KEY,
    work TEXT   NOT NULL
) DEFAULT CHARSET = utf8mb4;
