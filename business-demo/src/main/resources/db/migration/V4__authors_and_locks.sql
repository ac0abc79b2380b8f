-- like-service is told who wrote a comment. `owner_untold` holds the author until it has been.
ALTER TABLE comment
    ADD owner_untold BIGINT NULL,
    ADD KEY by_untold (owner_untold);

ALTER TABLE article ADD locked BOOLEAN NOT NULL DEFAULT FALSE;
