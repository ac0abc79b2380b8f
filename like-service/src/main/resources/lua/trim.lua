-- Notes a flush, and drops the journal's flushed entries but for the newest, which readers may not have read yet.
-- KEYS[own]     the clicks, which go once nobody watches them
-- ARGV[4]     for how many milliseconds an entry stays
-- ARGV[5..6]  a committed checkpoint's time and sequence; without one, it only drops what has grown old
local refused = refusal()
if refused then return refused end

local time, wall = now()
if ARGV[5] then
  if tonumber(ARGV[6]) >= tonumber(flushed) then
    flushed, flushed_time = ARGV[6], ARGV[5]
    redis.call('HSET', meta, 'flushed', flushed, 'flushed_time', flushed_time)
  end
  redis.call('HSET', meta, 'flushed_at', text(wall))
end

if watched_until and tonumber(watched_until) < time then
  redis.call('UNLINK', KEYS[own])
  redis.call('HDEL', meta, 'watched_until')
end

local entry, keep_from = at_checkpoint(), time - ARGV[4]
if not entry then return {} end
if time_of(entry) > keep_from then
  redis.call('XTRIM', journal, 'MINID', text(keep_from))
elseif accepted == flushed and entry[2][2] ~= '0' then
  -- The entry at the checkpoint has to stay, but not its ids: one of them may be an erased user's.
  redis.call('UNLINK', journal)
  redis.call('XADD', journal, entry[1], 'n', '0', 'changes', '')
else
  redis.call('XTRIM', journal, 'MINID', entry[1])
end
return {}
