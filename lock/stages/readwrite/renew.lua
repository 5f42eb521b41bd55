local key, lease, ms = KEYS[1], KEYS[2], ARGV[2]

-- The hash must last as long as the longest lease.
if redis.call('PEXPIRE', lease, ms) == 1 then
  return redis.call('PEXPIRE', key, ms)
end
return 0
