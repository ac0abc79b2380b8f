-- Closes a partition, which is always safe: it means "recover".
-- ARGV[4]  a random next epoch
-- ARGV[5]  the reason
redis.call('HSET', meta, 'store', ARGV[1], 'state', 'closed', 'epoch', ARGV[4], 'replid', replid, 'reason', ARGV[5])
return { 1 }
