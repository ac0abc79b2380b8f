-- The tables of the baselines.
CREATE TABLE liked_record (
    id          BIGINT   NOT NULL AUTO_INCREMENT PRIMARY KEY,
    biz_id      BIGINT   NOT NULL,
    user_id     BIGINT   NOT NULL,
    create_time DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    UNIQUE KEY by_item (biz_id, user_id)
);

CREATE TABLE liked_counter (
    biz_id      BIGINT NOT NULL PRIMARY KEY,
    liked_times BIGINT NOT NULL
);
