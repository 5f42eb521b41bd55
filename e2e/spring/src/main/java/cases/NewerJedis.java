package cases;

import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/** What Jedis 2 lacks, or does otherwise. */
public class NewerJedis extends Cases {
  public NewerJedis(StringRedisTemplate redis) {
    super(redis);
  }

  @Override
  public void run() {
    Jedis jedis = new Jedis("127.0.0.1", port);
    check("jedis: SetParams", () -> all(jedis.set(KEY, "v", SetParams.setParams().nx().px(30_000)),
        jedis.set(KEY, "w", new SetParams().nx().ex(30)), jedis.set(KEY, "w", new SetParams().xx())));
    check("jedis: SetParams with bytes", () -> all(jedis.set(KEY.getBytes(), "v".getBytes(), new SetParams().nx()), jedis.getDel(KEY), jedis.getDel(KEY)));
    check("jedis: a null value", () -> jedis.set(KEY, null));
    check("jedis: after a time-out", () -> {
      dropReply("SET");
      Object broken = all(outcome(() -> jedis.set(KEY, "v")), outcome(() -> jedis.get(KEY)));
      attempt(jedis::close);
      return all(broken, outcome(() -> jedis.get(KEY)));
    });
  }
}
