local key, id, ms = KEYS[1], ARGV[1], ARGV[2]

-- Never lengthen someone else's lease.
if redis.call('HEXISTS', key, id) == 1 then
  return redis.call('PEXPIRE', key, ms)
end
return 0
