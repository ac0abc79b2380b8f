-- Returns the fields of Vitals, in their order.
local refused = refusal()
if refused then return refused end
local full, unsafe = fullness()
if unsafe then return unsafe end

local time = now()
local more = redis.call('HMGET', meta, 'flushed_at', 'scheduled_at', 'littered')
return { time, accepted, accepted - flushed, first_unflushed() or time, more[1] or 0, more[2] or 0,
  redis.call('ZCARD', used), full >= 0.9 and 1 or 0, more[3] or 0 }
