-- An item's text id may have 2,048 bytes. Its length still takes two bytes, so no row is rewritten.
ALTER TABLE like_name MODIFY name VARBINARY(2048) NOT NULL;
