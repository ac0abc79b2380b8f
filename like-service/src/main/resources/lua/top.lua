-- Returns the most liked resident items: a bizId and a count for each.
-- ARGV[4..5]  how many, and in the reaction with which place from 1
local refused = refusal()
if refused then return refused end

return redis.call('ZRANGE', counts_of(ARGV[5]), '+inf', '(0', 'BYSCORE', 'REV', 'LIMIT', 0, ARGV[4], 'WITHSCORES')
