-- What instances without Redis remember for a while: counts that are still to be announced, and clicks beside an import or a merge.
CREATE TABLE like_note (
    kind     VARCHAR(12) NOT NULL,
    type_id  SMALLINT    NOT NULL,
    id       BIGINT      NOT NULL,
    noted_at BIGINT      NOT NULL,
    PRIMARY KEY (kind, type_id, id)
);
