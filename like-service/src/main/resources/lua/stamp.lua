-- Stamps items that reads have missed.
-- ARGV[4..]  for each item, its bizId and a limit: it gets in only while fewer items than that are resident
-- Returns the time, then the stamped bizIds.
local refused = refusal()
if refused then return refused end

local time, resident = now(), redis.call('ZCARD', used)
local reply = { text(time) }
for at = 4, #ARGV, 2 do
  if resident < tonumber(ARGV[at + 1]) or redis.call('ZSCORE', used, ARGV[at]) then
    resident = resident + stamp(ARGV[at], time)
    reply[#reply + 1] = ARGV[at]
  end
end
save_time(time)
return reply
