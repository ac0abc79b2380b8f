-- Drops the journal's entries before a committed checkpoint, and notes the flush.
-- ARGV[4..5]  the checkpoint's time and sequence
local refused = refusal()
if refused then return refused end

redis.call('XTRIM', journal, 'MINID', ARGV[4] .. '-' .. ARGV[5])
redis.call('HSET', meta, 'flushed', text(math.max(flushed, ARGV[5])), 'flushed_at', text(now()))
return { 1 }
