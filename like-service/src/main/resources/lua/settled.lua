-- Finds the items that are resident and have nothing unflushed. Their time of use is in the past, so that any later
-- change raises it.
-- ARGV[4]    the place of a reaction, from 1
-- ARGV[5..]  bizIds
-- Returns a bizId, its time of use and its count, or -1, for each.
local refused = refusal()
if refused then return refused end

local time = now()
local cutoff, reply = math.min(time, first_unflushed() or time), {}
for i = 5, #ARGV do
  local used_at = tonumber(redis.call('ZSCORE', used, ARGV[i]))
  if used_at and used_at < cutoff then
    local last = #reply
    reply[last + 1], reply[last + 2] = ARGV[i], used_at
    reply[last + 3] = tonumber(redis.call('ZSCORE', counts_of(ARGV[4]), ARGV[i])) or -1
  end
end
return reply
