-- like_count and like_version are all that a table needs to follow like-service.

CREATE TABLE article (
    id           BIGINT        NOT NULL AUTO_INCREMENT PRIMARY KEY,
    title        VARCHAR(200)  NOT NULL,
    author       VARCHAR(64)   NOT NULL,
    body         VARCHAR(2000) NOT NULL,
    like_count   BIGINT        NOT NULL DEFAULT 0,
    like_version BIGINT        NOT NULL DEFAULT 0,
    updated_at   TIMESTAMP(3)  NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3)
) DEFAULT CHARSET = utf8mb4;

CREATE TABLE comment (
    id           BIGINT        NOT NULL AUTO_INCREMENT PRIMARY KEY,
    article_id   BIGINT        NOT NULL,
    author       VARCHAR(64)   NOT NULL,
    body         VARCHAR(2000) NOT NULL,
    like_count   BIGINT        NOT NULL DEFAULT 0,
    like_version BIGINT        NOT NULL DEFAULT 0,
    updated_at   TIMESTAMP(3)  NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3),
    -- An article's comments, most liked first.
    KEY by_likes (article_id, like_count DESC, id)
) DEFAULT CHARSET = utf8mb4;
