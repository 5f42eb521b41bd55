package cases;

import cn.hutool.core.util.ObjectUtil;
import cn.hutool.core.util.StrUtil;
import com.google.common.base.Preconditions;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.lang3.NotImplementedException;
import org.apache.commons.lang3.StringUtils;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.util.Assert;
import org.springframework.util.CollectionUtils;
import org.springframework.util.ObjectUtils;

/** The helpers for strings and collections that Guava, Hutool, Commons Lang and Spring each have. */
public class Values extends Cases {
  public Values(StringRedisTemplate redis) {
    super(redis);
  }

  @Override
  @SuppressWarnings("deprecation")
  public void run() {
    for (String text : new String[] {null, "", " ", "a"}) {
      check("more tests of the string '" + text + "'", () -> all(
          Strings.isNullOrEmpty(text), StringUtils.equalsIgnoreCase(text, "A"), StringUtils.equalsIgnoreCase(text, null),
          StringUtils.isAnyBlank("a", text), StringUtils.isNoneBlank(text), StringUtils.isAnyEmpty("a", text), StringUtils.isNoneEmpty(text),
          attempt(() -> Assert.hasLength(text, "m")), outcome(() -> Preconditions.checkNotNull(text, "m")),
          attempt(() -> Preconditions.checkArgument(text == null)), attempt(() -> Preconditions.checkState(text == null, "%s", 1))));
    }
    for (Boolean value : new Boolean[] {null, false, true}) {
      check("the Boolean " + value, () -> all(BooleanUtils.isTrue(value), BooleanUtils.isNotTrue(value), BooleanUtils.isFalse(value)));
    }
    int count = 0;
    for (Object value : all(null, "", " ", 0L, List.of(), List.of(1), Map.of(), new byte[0], Optional.empty())) {
      check("tests of value " + ++count, () -> all(ObjectUtils.isEmpty(value), ObjectUtils.nullSafeEquals(value, new byte[0]),
          ObjectUtil.isNull(value), ObjectUtil.isNotNull(value), ObjectUtil.isEmpty(value), ObjectUtil.isNotEmpty(value)));
    }
    check("format", () -> all(StrUtil.format("{}:{}", 1, null), StrUtil.format("{}:{}", 1), StrUtil.format("{}", 1, 2), StrUtil.format("{}"),
        StrUtil.COLON, StrUtil.EMPTY, StringUtils.EMPTY));
    check("making collections", () -> all(Lists.newArrayList(), Lists.newArrayList("a", null), Lists.newArrayList(List.of(1, 2)),
        ImmutableList.of("a", "b"), ImmutableList.of("a").get(0), ImmutableList.of().size(),
        Maps.newHashMap(), Maps.newConcurrentMap(),
        CollectionUtils.isEmpty(List.of(1)), CollectionUtils.isEmpty(Map.of())));
    check("forEach of a ConcurrentHashMap", () -> {
      List<String> seen = new ArrayList<>();
      new ConcurrentHashMap<>(Map.of("a", "b")).forEach((key, value) -> seen.add(key + value));
      return seen;
    });
    check("what is not implemented", () -> new UnsupportedOperationException[] {new NotImplementedException(), new NotImplementedException("m")}.length);
  }
}
