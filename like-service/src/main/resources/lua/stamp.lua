-- Marks items as used before they are loaded, so that nothing evicts them meanwhile.
-- ARGV[4]    the budget of resident items
-- ARGV[5]    how many of the bizIds are required; the others are stamped only within the budget
-- ARGV[6..]  the bizIds
-- Returns the time, then the stamped bizIds.
local refused = refusal()
if refused then return refused end

local time = text(now())
local room, required = ARGV[4] - redis.call('ZCARD', used), tonumber(ARGV[5])
local reply = { time }
for i = 6, #ARGV do
  if i - 5 <= required or room > 0 or redis.call('ZSCORE', used, ARGV[i]) then
    room = room - redis.call('ZADD', used, time, ARGV[i])
    reply[#reply + 1] = ARGV[i]
  end
end
redis.call('HSET', meta, 'clock', time)
return reply
