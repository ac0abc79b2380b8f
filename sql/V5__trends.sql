-- The ranking windows. Every flush reads its type's, so an instance that has not been told of one still keeps it right.
CREATE TABLE like_window (
    type_id      SMALLINT    NOT NULL,
    seconds      INT         NOT NULL,
    phase        VARCHAR(16) NOT NULL,
    first_bucket BIGINT      NOT NULL,
    filled_to    BIGINT      NOT NULL,
    wanted_at    BIGINT      NOT NULL,
    PRIMARY KEY (type_id, seconds)
) DEFAULT CHARSET = ascii;

-- An item's likes within one window. `buckets` has pairs such as `5912:3`, a bucket's number and its likes; `likes` is
-- their sum, and `oldest` the first number.
CREATE TABLE like_trend (
    type_id SMALLINT NOT NULL,
    seconds INT      NOT NULL,
    biz_id  BIGINT   NOT NULL,
    likes   BIGINT   NOT NULL,
    oldest  BIGINT   NOT NULL,
    buckets TEXT     NOT NULL,
    PRIMARY KEY (type_id, seconds, biz_id),
    -- The window's ranking.
    KEY by_count (type_id, seconds, likes, biz_id)
) DEFAULT CHARSET = ascii;

-- Which instance does a piece of background work at the moment. The broker's lease is in like_store.
CREATE TABLE like_lease (
    name    VARCHAR(32) NOT NULL PRIMARY KEY,
    owner   CHAR(36)    NOT NULL,
    ends_at BIGINT      NOT NULL
) DEFAULT CHARSET = ascii;
