-- One step of removing old epochs' keys: deletes those that the last step found, and looks for more. An epoch is never
-- opened twice, so a key that is not of the open one is dead for good.
-- KEYS[own..]  dead keys
-- ARGV[4]    what the partition's keys begin with
-- ARGV[5]    the SCAN cursor, or empty once the scan has ended
-- ARGV[6]    at the end, the epoch in which the scan began
-- Returns the open epoch, the next cursor, then dead keys.
for i = own, #KEYS do redis.call('UNLINK', KEYS[i]) end

local open_epoch = state == 'open' and epoch or 'none'
if ARGV[5] == '' then
  if ARGV[6] == open_epoch then redis.call('HDEL', meta, 'littered') end
  return { open_epoch }
end

local scan = redis.call('SCAN', ARGV[5], 'MATCH', ARGV[4] .. '[0-9]*', 'COUNT', 1000)
local reply, alive = { open_epoch, scan[1] }, ARGV[4] .. open_epoch .. ':'
for _, key in ipairs(scan[2]) do
  if string.sub(key, 1, #alive) ~= alive then reply[#reply + 1] = key end
end
return reply
