-- Returns the fields of PartitionStats, each after its name.
local refused = refusal()
if refused then return refused end

local time = now()
local flushed_at, scheduled_at, littered = unpack(redis.call('HMGET', meta, 'flushed_at', 'scheduled_at', 'littered'))
local first, checkpoint, unflushed = redis.call('XRANGE', journal, '-', '+', 'COUNT', 1)[1], at_checkpoint()
local untrimmed = checkpoint and (first[1] ~= checkpoint[1] or (accepted == flushed and checkpoint[2][2] ~= '0'))
return {
  'now', time,
  'backlog', accepted - flushed,
  'oldestUnflushedAt', time_of(unflushed) or time,
  'flushedAt', flushed_at or 0,
  'scheduledAt', scheduled_at or 0,
  'residentItems', redis.call('ZCARD', used),
  'hasOldKeys', littered or 0,
  'hasFlushedEntries', untrimmed and 1 or 0,
}
