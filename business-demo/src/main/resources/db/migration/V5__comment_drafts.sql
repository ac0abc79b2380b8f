-- The page names each draft, so a comment that is sent again after a lost reply is posted once.
ALTER TABLE comment
    ADD draft VARCHAR(64) NULL,
    ADD UNIQUE KEY by_draft (draft);

UPDATE comment
SET body = 'Vote this one up a few times, as different users, and reload: it has climbed to the top.', updated_at = updated_at
WHERE id = 2;
