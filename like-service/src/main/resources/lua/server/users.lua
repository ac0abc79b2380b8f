#!lua flags=allow-oom
-- Adds the marks of one transaction to the latest, and returns 1 if they were missing among them.
-- KEYS[1]     the latest marks on users
-- ARGV[1..3]  their version; their text; how many transactions to keep
local added = redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
if redis.call('ZCARD', KEYS[1]) > tonumber(ARGV[3]) then redis.call('ZPOPMIN', KEYS[1]) end
return { redis.call('ZSCORE', KEYS[1], ARGV[2]) and added or 0 }
