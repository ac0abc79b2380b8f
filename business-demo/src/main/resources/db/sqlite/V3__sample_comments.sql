-- The sample comments are nobody's, so that every demo user can vote on them.
UPDATE comment SET author = 'A reader';
UPDATE comment SET body = 'Vote this one up a few times, as different users, and reload: it has climbed to the top.' WHERE id = 2;
UPDATE comment SET body = 'The order of these comments comes from a plain ORDER BY score.' WHERE id = 3;
