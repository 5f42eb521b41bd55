local key, id, ms = KEYS[1], ARGV[1], ARGV[2]

-- Free, or already ours: count one more hold.
if redis.call('EXISTS', key) == 0
  or redis.call('HEXISTS', key, id) == 1 then
  redis.call('HINCRBY', key, id, 1)
  redis.call('PEXPIRE', key, ms)
  return 1
end
return 0
