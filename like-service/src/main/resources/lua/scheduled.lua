-- Notes that the scheduler has flushed this partition, so that every instance's timer stands back.
local refused = refusal()
if refused then return refused end

redis.call('HSET', meta, 'scheduled_at', text(now()))
return { 1 }
