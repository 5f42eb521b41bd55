import com.shop.OrderService;
import com.shop.Result;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;

@RestController
public class Inline extends BaseController {
  @Autowired private StringRedisTemplate template;
  @Autowired private OrderService orders;

  @GetMapping("/buy")
  public Result buy(long productId) {
    String key = "product:" + productId;
    if (!template.opsForValue().setIfAbsent(key, UUID.randomUUID().toString(), 10, TimeUnit.SECONDS)) {
      return Result.fail("busy");
    }
    try {
      int left = Integer.parseInt(template.opsForValue().get("stock:" + productId));
      if (left > 0) {
        template.opsForValue().set("stock:" + productId, String.valueOf(left - 1));
        orders.create(productId);
      }
      return Result.ok();
    } finally {
      template.delete(key);
    }
  }

  public void careless() {
    template.opsForValue().setIfAbsent("guard", "1", 10, TimeUnit.SECONDS);
    int left = Integer.parseInt(template.opsForValue().get("tickets"));
    template.opsForValue().set("tickets", String.valueOf(left - 1));
    template.delete("guard");
  }
}
