local claim, ttl = ARGV[1], ARGV[2]

-- Never lengthen someone else's lease.
if redis.call('GET', KEYS[1]) == claim then
  return redis.call('PEXPIRE', KEYS[1], ttl)
end

-- A replica may be behind, so only a primary can say that the lock is
-- lost. This write changes nothing, since the key is not a list, but
-- a replica refuses it.
local write = redis.pcall('LPOP', KEYS[1])
if type(write) == 'table' and string.find(write.err, 'READONLY') then
  return write
end
return 0
