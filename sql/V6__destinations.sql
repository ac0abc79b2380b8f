-- Where count events go. `types` has names in lower case, separated by commas; empty means all.
CREATE TABLE like_destination (
    name       VARCHAR(32)  NOT NULL PRIMARY KEY,
    types      TEXT         NOT NULL,
    wanted_at  BIGINT       NOT NULL,
    last_error VARCHAR(500) NULL
) DEFAULT CHARSET = utf8mb4;

-- Rows of release 1.0.0 are the broker's.
ALTER TABLE like_outbox ADD COLUMN destination VARCHAR(32) NOT NULL DEFAULT 'rabbitmq';

-- One destination's messages, in order.
CREATE INDEX by_destination ON like_outbox (destination, id);
