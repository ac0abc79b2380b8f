-- like-service is told who wrote a comment. `owner_untold` holds the author until it has been.
ALTER TABLE comment
    ADD owner_untold BIGINT NULL,
    ADD KEY by_untold (owner_untold);

-- The sample comments are nobody's, so that every demo user can vote on them.
UPDATE comment SET author = 'A reader', updated_at = updated_at WHERE id <= 6;
UPDATE comment SET owner_untold = SUBSTRING_INDEX(author, ' ', -1), updated_at = updated_at WHERE author LIKE 'Demo user %';

ALTER TABLE article ADD locked BOOLEAN NOT NULL DEFAULT FALSE;
