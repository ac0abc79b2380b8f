INSERT INTO article (id, title, author, body) VALUES
(1, 'The way of a like', 'Design notes', 'A click is one Lua call to Redis. A flush stores it, RabbitMQ carries the new count, and this site writes it into its own column. Like this article and watch the two numbers meet.'),
(2, 'Why a restart must not reset a count', 'Design notes', 'If Redis is the only copy, the first like after a restart turns 100 into 1. Here an absent key means "not loaded", never "nobody", so the next request simply reads the item back from the store.'),
(3, 'A million likes without a big key', 'Redis desk', 'Redis keeps a Set of up to 512 integers as a plain sorted array. An item that outgrows it splits into sixteen such pages, and so on down, so no key ever grows with popularity.'),
(4, 'Send the count, not the difference', 'Messaging desk', 'A message that says "add one" is wrong when it arrives twice. One that says "seven, as of version 12" can come twice, late or out of order, and the column still ends up right.'),
(5, 'The outbox, in one paragraph', 'Messaging desk', 'The message is written in the same transaction as the count, and deleted only when the broker has confirmed it. The broker can be down all night; the counts arrive in the morning.'),
(6, 'Ids that JavaScript cannot count to', 'Frontend desk', 'Above 9007199254740992, a JavaScript number skips every other integer, and snowflake ids are far above that. So ids travel as strings, all the way to the button.');

INSERT INTO comment (id, article_id, author, body) VALUES
(1, 1, 'Demo user 2', 'Comments here are write-through, so their column moves right after each click.'),
(2, 1, 'Demo user 3', 'Like this one a few times, as different users, and it climbs to the top.'),
(3, 1, 'Demo user 1', 'The order of these comments comes from a plain ORDER BY like_count.'),
(4, 2, 'Demo user 3', 'Try it: empty Redis and reload. The counts stay.'),
(5, 3, 'Demo user 1', 'And a cold item loads only the one page that the request needs.'),
(6, 4, 'Demo user 2', 'The whole consumer is one UPDATE with a version check.');
