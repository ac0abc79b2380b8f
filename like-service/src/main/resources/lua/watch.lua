-- Has the partition remember its users' clicks for a while, so that changes from elsewhere can give way to them.
-- KEYS[own]  the clicks
-- ARGV[4]  for how many milliseconds from now
-- Returns the partition's time, and for how many more milliseconds it was watched already.
local refused = refusal()
if refused then return refused end

local time, span = now(), tonumber(ARGV[4])
local left = (tonumber(watched_until) or 0) - time
if span > left then
  -- Short watches that follow each other for days need only the last clicks.
  local old = redis.call('ZCOUNT', KEYS[own], '-inf', text(time - 5 * span))
  if old > 0 then redis.call('ZPOPMIN', KEYS[own], math.min(old, 50000)) end
  watched_until = text(time + span)
end
save_time(time, 'watched_until', watched_until)
return { time, left }
