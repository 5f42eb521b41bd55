package cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import cn.hutool.core.util.StrUtil;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextAware;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.util.Assert;
import org.springframework.util.StreamUtils;

/** Checks of strings, ways to read a script, and Spring's hooks for a bean. */
public class Utilities extends Cases {
  private static final String SCRIPT = "cases/seven.lua";

  /** The real context and the stand-ins each make one. */
  public static class Hooked implements ApplicationContextAware, InitializingBean, DisposableBean {
    String calls = "";

    @Override
    public void setApplicationContext(ApplicationContext context) {
      calls += "context, ";
    }

    @Override
    public void afterPropertiesSet() {
      calls += "set up";
    }

    @Override
    public void destroy() {
      calls += ", destroyed";
    }
  }

  public Utilities(StringRedisTemplate redis) {
    super(redis);
  }

  private static String read(InputStream script) {
    return new BufferedReader(new InputStreamReader(script)).lines().collect(Collectors.joining("|"));
  }

  @Override
  public void run() {
    for (String text : new String[] {null, "", " ", "a"}) {
      check("the string '" + text + "'", () -> all(
          StringUtils.isEmpty(text), StringUtils.isNotEmpty(text), StringUtils.isBlank(text), StringUtils.isNotBlank(text), StringUtils.equals(text, "null"),
          StrUtil.isEmpty(text), StrUtil.isNotEmpty(text), StrUtil.isBlank(text), StrUtil.isNotBlank(text), StrUtil.equals(text, null),
          attempt(() -> Assert.notNull(text, "m")), attempt(() -> Assert.hasText(text, "m")),
          attempt(() -> Assert.isTrue(text == null, "m")), attempt(() -> Assert.state(text == null, "m"))));
    }
    check("reading a script", () -> all(read(new ClassPathResource(SCRIPT).getInputStream()), read(getClass().getResourceAsStream("/" + SCRIPT)),
        read(getClass().getClassLoader().getResourceAsStream(SCRIPT)), read(Thread.currentThread().getContextClassLoader().getResourceAsStream(SCRIPT))));
    check("reading a script whole", () -> all(new ClassPathResource(SCRIPT).getContentAsString(UTF_8),
        StreamUtils.copyToString(new ClassPathResource(SCRIPT).getInputStream(), UTF_8)));
    check("a script's digest", () -> all(DigestUtils.sha1Hex("汉"), DigestUtils.sha1Hex(new byte[1])));
    check("intern", () -> new String("a").intern() == new String("a").intern());
    check("beans", () -> all(context.getBean(Hooked.class).calls, context.getBean(Hooked.class) == context.getBean(Hooked.class),
        context.getBean("stringRedisTemplate") == context.getBean("stringRedisTemplate", StringRedisTemplate.class)));
  }
}
