-- What the service has been told of an item. `owner_id` is 0 for none. A merged item has its target's number, and its name if it has one.
CREATE TABLE like_item (
    type_id   SMALLINT   NOT NULL,
    biz_id    BIGINT     NOT NULL,
    state     VARCHAR(8) NOT NULL,
    owner_id  BIGINT     NOT NULL,
    into_id   BIGINT     NOT NULL,
    into_name BYTEA      NOT NULL,
    PRIMARY KEY (type_id, biz_id)
);

-- The likes that a user has received, and erasing or merging that user.
CREATE INDEX like_item_by_owner ON like_item (owner_id, type_id, biz_id) INCLUDE (state);

-- Marks on users. `tokens_from` is when their tokens were last revoked, or 0. Only a blocked user has a name here.
CREATE TABLE like_user (
    user_id     BIGINT       NOT NULL PRIMARY KEY,
    blocked     BOOLEAN      NOT NULL,
    tokens_from BIGINT       NOT NULL,
    version     BIGINT       NOT NULL,
    name        VARCHAR(255) NOT NULL
);

-- What an instance has not read yet.
CREATE INDEX like_user_by_version ON like_user (version, user_id);

-- The merges, erasures and purges that are under way, in the order of their turns.
CREATE TABLE like_job (
    id   BIGINT NOT NULL PRIMARY KEY,
    work TEXT   NOT NULL
);

-- The items that nobody likes any more, which are cleared away.
CREATE INDEX like_count_unliked ON like_count (type_id, biz_id) WHERE liked_times = 0;
