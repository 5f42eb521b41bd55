# Why a lock that is written in Java cannot be run.
java.no-jdk:
  en: 'Java needs a JDK, version {version} or later. There is none in JAVA_HOME ("{home}") or on PATH ("{path}").'
  zh: 运行 Java 需要 {version} 或更高版本的 JDK。在 JAVA_HOME（“{home}”）和 PATH（“{path}”）里都没有找到。

java.no-lock:
  en: No class implements java.util.concurrent.locks.Lock, so there is no lock to run.
  zh: 没有类实现 java.util.concurrent.locks.Lock，所以没有可以运行的锁。
java.two-locks:
  en: Both {one} and {other} implement Lock. Check one at a time.
  zh: "{one} 和 {other} 都实现了 Lock。请一次只检查一个。"
java.constructor:
  en: "{name} needs a constructor that takes a StringRedisTemplate, the lock's name and, if you like, the service's UUID. Make any other setting a constant."
  zh: "{name} 需要一个构造方法，参数是 StringRedisTemplate、锁的名字，以及可选的服务 UUID。其他设置请写成常量。"
java.reserved:
  en: "{name} is in a package that belongs to the JDK or a library. Use a package of your own."
  zh: "{name} 所在的包属于 JDK 或某个库。请换成你自己的包。"
java.extends:
  en: "{name} cannot be extended here. Keep one in a field."
  zh: 这里不能继承 {name}。请把它放在一个字段里。
java.method-kind:
  en: "{name} is native or a finalizer, and would run outside the simulation. Remove it."
  zh: "{name} 是 native 方法或 finalize 方法，会在模拟之外运行。请删掉它。"
java.too-complex:
  en: A method is too long, or has too many variables. Split it.
  zh: 有一个方法太长，或者变量太多。请把它拆开。
java.compiler-memory:
  en: javac ran out of memory on this source. Simplify its types and constants.
  zh: javac 编译这份源码时耗尽了内存。请简化其中的类型和常量。

java.no-stand-in:
  en: Lock Lab has no stand-in for {name}. If it is a class of yours, give its file too, or check the lock within its project. Otherwise check a copy that does without it, using only a Redis client and the JDK's strings, collections, timers and clocks.
  zh: Lock Lab 没有提供 {name} 的替身。如果它是你自己的类，请把它的文件一起给出，或者在它所在的项目里检查。否则请复制一份，去掉对它的使用，只用 Redis 客户端以及 JDK 的字符串、集合、定时器和时钟，再检查副本。
java.other-client:
  en: Lock Lab has no stand-in for {name}. Take a Jedis from a JedisPool, or use Lettuce's sync(). For a command that those lack here, use eval.
  zh: Lock Lab 没有提供 {name} 的替身。请从 JedisPool 获取 Jedis，或者使用 Lettuce 的 sync()。这里缺少的命令，请用 eval 执行。
java.only-rlock:
  en: Lock Lab has no stand-in for {name}. Of Redisson it has only the RLock of getLock, getFairLock and writeLock. Check a copy that uses getLock.
  zh: Lock Lab 没有提供 {name} 的替身。Redisson 里只支持 getLock、getFairLock 和 writeLock 返回的 RLock。请复制一份改用 getLock，再检查副本。
java.no-command:
  en: Lock Lab has no stand-in for {name}. Use the usual methods of opsForValue, opsForHash, opsForList or opsForZSet. For any other command, use execute with a DefaultRedisScript.
  zh: Lock Lab 没有提供 {name} 的替身。请使用 opsForValue、opsForHash、opsForList 或 opsForZSet 的常用方法。其他命令请用 execute 执行 DefaultRedisScript。
java.no-waiting:
  en: "{name} cannot be stepped. Wait with Thread.sleep, a ReentrantLock, a Semaphore, a CountDownLatch or a LinkedBlockingQueue. For background work, use a Timer, a Thread or Executors.newSingleThreadScheduledExecutor."
  zh: "{name} 无法单步执行。等待请用 Thread.sleep、ReentrantLock、Semaphore、CountDownLatch 或 LinkedBlockingQueue。后台任务请用 Timer、Thread 或 Executors.newSingleThreadScheduledExecutor。"
java.no-clock:
  en: Lock Lab has no stand-in for {name}. Read the time with System.currentTimeMillis, System.nanoTime or Instant.now.
  zh: Lock Lab 没有提供 {name} 的替身。读取时间请用 System.currentTimeMillis、System.nanoTime 或 Instant.now。
java.no-identity:
  en: "{name} reaches outside the run. To tell services apart, use UUID.randomUUID, or take the service's UUID in the constructor."
  zh: "{name} 会访问这次运行之外的东西。要区分不同的服务，请用 UUID.randomUUID，或者在构造方法里接收服务的 UUID。"
java.outside:
  en: "{name} reaches outside the run. Use the template for Redis, System.out or a logger to print, and ClassPathResource for a Lua file."
  zh: "{name} 会访问这次运行之外的东西。访问 Redis 请用 template，打印请用 System.out 或日志，读取 Lua 文件请用 ClassPathResource。"

java.no-bean:
  en: There is no telling which {text} Spring would supply here. Give the file that makes it too, or check a copy that makes it with new.
  zh: 不知道 Spring 在这里会注入哪一个 {text}。请把创建它的文件一起给出，或者复制一份，直接用 new 创建它，再检查副本。
java.only-spring:
  en: Only Spring can run {name} as it is written here, and only with @EnableAsync or @EnableScheduling. Give the file that has that too, or check a copy that starts this method with an executor, such as Executors.newSingleThreadScheduledExecutor.
  zh: "这里的 {name} 只有 Spring 才能运行，而且需要 @EnableAsync 或 @EnableScheduling。请把带有该注解的文件一起给出，或者复制一份，改用线程池（比如 Executors.newSingleThreadScheduledExecutor）来启动这个方法，再检查副本。"
java.entry-needs:
  en: The lock depends on {name}, which comes from the rest of your project. Check a copy in which it is a String or a number among the method's parameters.
  zh: 这把锁依赖 {name}，而它来自你项目的其他部分。请复制一份，把它改成这个方法的 String 或数字参数，再检查副本。
java.aspect-in-parts:
  en: "{name} takes or releases its lock in other methods. If those are in a lock class, check that class's file. Otherwise check a copy in which {name} itself takes the lock, calls proceed and releases it."
  zh: "{name} 的加锁或解锁写在别的方法里。如果这些方法属于某个锁类，请检查那个类的文件。否则请复制一份，让 {name} 自己加锁、调用 proceed 并解锁，再检查副本。"
java.entry-guards-nothing:
  en: There is no telling which part of {name} the lock guards. Put that part in a try whose finally releases the lock, or name the key that it sells from with --stock.
  zh: 不知道 {name} 里哪一段是锁要保护的。请把那一段放进 try，并在 finally 里解锁；或者用 --stock 指明它扣减的 key。

# Misuses of Redisson's RLock.
java.misuse.ignored-result:
  en: The result of tryLock is ignored, so a thread that was refused goes on as if it held the lock. Test the result, and leave if it is false.
  zh: tryLock 的返回值被忽略了，没抢到锁的线程也会当作持有锁继续执行。请检查返回值，为 false 就退出。
java.misuse.unlock-not-held:
  en: This unlock also runs after a tryLock that failed, and then throws IllegalMonitorStateException in place of the method's own result. Call tryLock before the try, and enter that only on true.
  zh: tryLock 失败之后，这里的 unlock 也会执行，并抛出 IllegalMonitorStateException，盖掉方法本来的结果。请在 try 之前调用 tryLock，返回 true 才进入 try。
java.misuse.lease-time:
  en: A leaseTime turns Redisson's watchdog off, so work that outlasts it loses the lock, and a second holder gets in. Leave the leaseTime out.
  zh: 传入 leaseTime 会关闭 Redisson 的看门狗，业务耗时一旦超过它，锁就丢了，第二个持锁者就会进来。请去掉 leaseTime。

java.no-stand-in-for-use:
  en: Lock Lab has no stand-in for {text}.
  zh: Lock Lab 没有提供 {text} 的替身。
java.later-jdk:
  en: "{name} came after Java 17, which Lock Lab compiles for. Use the older way, such as get(0) for getFirst."
  zh: "{name} 是 Java 17 之后才有的，而 Lock Lab 按 Java 17 编译。请改用以前的写法，比如用 get(0) 代替 getFirst。"
java.lombok:
  en: Lock Lab does not write Lombok's {name}. Write that method out, or use the field.
  zh: Lock Lab 不会生成 Lombok 的 {name}。请自己写出这个方法，或者直接使用字段。

# What a lock relies on, that its own project may have otherwise.
java.caveat.number-as-string:
  en: 'This gives a script the String "{text}" through a RedisTemplate whose serializer is set elsewhere. It was run as with a StringRedisSerializer. With the JDK''s, which is the default, or with a JSON one, Redis takes it for no number. Use a StringRedisTemplate.'
  zh: 这里通过 RedisTemplate 把字符串“{text}”传给脚本，而它的序列化器是在别处设置的。这次是按 StringRedisSerializer 运行的；如果用的是默认的 JDK 序列化器或 JSON 序列化器，Redis 不会把它当成数字。请改用 StringRedisTemplate。
java.caveat.number-as-object:
  en: This sends a value of type {text} through a RedisTemplate whose serializer is set elsewhere. It was run as if that wrote plain digits, as a JSON one does. The JDK's, which is the default, does not, and a StringRedisSerializer throws. Use a StringRedisTemplate, and String.valueOf.
  zh: 这里通过 RedisTemplate 发送了一个 {text} 类型的值，而它的序列化器是在别处设置的。这次是按直接写出数字（JSON 序列化器就是这样）运行的；默认的 JDK 序列化器不会这样写，StringRedisSerializer 则会抛异常。请改用 StringRedisTemplate 和 String.valueOf。
java.caveat.setting:
  en: The setting {text} is in your project's configuration, so this run had 0 or null for it. Give it a default, after a colon.
  zh: 配置项 {text} 在你项目的配置文件里，所以这次运行时它是 0 或 null。请在冒号后面给它一个默认值。
java.caveat.shared-jedis:
  en: All the service's threads share this Jedis, and it is not safe for two at once. It was run as if it were. Take one from a JedisPool for each call.
  zh: 服务里的所有线程共用这一个 Jedis，而它不是线程安全的。这次是按线程安全来运行的。请每次调用都从 JedisPool 里取一个。
java.caveat.host:
  en: It was run as if each service had a machine of its own. Two services on one machine would get the same name here.
  zh: 运行时假定每个服务各占一台机器。如果两个服务在同一台机器上，它们在这里会得到同一个名字。
java.caveat.null-value:
  en: This sends null. Spring Boot 4 sends an empty string, as this run did. Spring Boot 3 throws.
  zh: 这里发送的值是 null。Spring Boot 4 会发送空字符串，这次运行也是如此；Spring Boot 3 则会抛异常。
java.caveat.zero-duration:
  en: This sets a key for a Duration of zero. Spring Boot 4 sets it with no TTL, as this run did. Spring Boot 3 throws.
  zh: 这里设置 key 时传入的 Duration 是 0。Spring Boot 4 会设置一个永不过期的 key，这次运行也是如此；Spring Boot 3 则会抛异常。

java.no-script:
  en: The script {text} did not come with the lock. Put it beside the Java file.
  zh: 没有找到脚本 {text}。请把它放在 Java 文件旁边。
java.endless:
  en: The code ran on and on here with no command and no sleep. Is this a loop that never ends?
  zh: 代码在这里一直运行，既不发命令也不休眠。是不是死循环？
java.too-deep:
  en: The calls are nested too deeply here. Does a method call itself for ever?
  zh: 这里的调用嵌套太深。是不是有方法在无限递归？
java.memory:
  en: The code ran out of memory here.
  zh: 代码在这里耗尽了内存。
java.too-many-timers:
  en: A service may have at most {text} timers and threads at once.
  zh: 一个服务同时最多只能有 {text} 个定时任务和线程。
java.long-command:
  en: A command may have at most {text} KB.
  zh: 一条命令最多只能有 {text} KB。
java.too-much-sent:
  en: The lock has sent more than {text} MB of different commands.
  zh: 这把锁发出的不同命令已经超过 {text} MB。

# What can go wrong with a JVM. None of it is the lock's doing.
java.cannot-start: {en: "A JVM could not be started ({text}).", zh: "无法启动 JVM（{text}）。"}
java.hung: {en: "A JVM gave no answer for {seconds} s, and was stopped.", zh: "JVM {seconds} 秒都没有响应，已被停止。"}
java.stopped: {en: "A JVM stopped unexpectedly ({text}).", zh: "JVM 意外退出了（{text}）。"}

# Java on the pages.
code.switch: {en: "Show the code in {language}", zh: "用 {language} 显示代码"}
panel.twin: {en: Code, zh: 代码}
code.twin:
  en: This run is the Go's. Tests check this Java against it on a JVM.
  zh: 实际运行的是 Go 版本；这份 Java 已在 JVM 上与它逐步核对。
editor.java-off:
  en: This server does not run Java, so this is in Go. Whoever runs the server can turn Java on with `locklab serve --java`, and for phones on the class's page. On your own computer, `locklab check MyLock.java` needs only a JDK.
  zh: 这台服务器没有开启 Java，所以这里用 Go。管理员可以用 `locklab serve --java` 开启；手机接入时，还要在课堂页面上允许。在你自己的电脑上，只要装了 JDK，就能运行 `locklab check MyLock.java`。

take-home.java: {en: The teaching lock in Java, zh: Java 版的教学锁}
take-home.java.download: {en: Download RedisLock.java, zh: 下载 RedisLock.java}
take-home.java.text:
  en: |
    This one class is the lock that the lessons build, for a Spring project. Give it a `StringRedisTemplate`, the lock's name, and a UUID that you make once when the service starts. Call `lock()`, and `unlock()` in a `finally`.

    In our search it withstands a crash, slow work, a nested call, a second thread, a lost reply and a time-out. Tests also run it on Spring Boot 3.5 and 4, as two JVMs on a real Redis, with time-outs and interrupts.

    **It cannot promise:**

    - **One holder, after a long pause or a failover.** The holder is not told, and has no fencing token.
    - **That a hung holder lets go.** The watchdog renews for as long as the JVM lives.
    - **A fair turn.** Waiters poll, in no order.
    - **That `unlock` throws only for a lost lock.** It throws too if the release times out, or the client sends it twice.

    For production, use [Redisson](https://github.com/redisson/redisson)'s `RLock`, or its `RFencedLock` where the store can check a token.
  zh: |
    这一个类就是课程一步步写出来的那把锁，可以直接放进 Spring 项目。构造时传入 `StringRedisTemplate`、锁的名字，以及服务启动时生成一次的 UUID。先 `lock()`，再在 `finally` 里 `unlock()`。

    在我们的搜索中，它经得住宕机、慢业务、嵌套调用、第二个线程、响应丢失和命令超时。测试还会在 Spring Boot 3.5 和 4 上用两个 JVM 连接真正的 Redis 来运行它，其中包括超时和线程中断。

    **它保证不了**：

    - **长时间冻结或主从切换之后仍然只有一个持锁者**。持锁者不会得到通知，也没有 fencing 令牌。
    - **卡死的持锁者会放手**。只要 JVM 还活着，看门狗就一直续期。
    - **公平**。等待者各自轮询，没有先后顺序。
    - **`unlock` 只在丢锁时抛异常**。解锁命令超时，或者被客户端重发时，也会抛。

    生产环境请用 [Redisson](https://github.com/redisson/redisson) 的 `RLock`；如果存储端能校验 token，就用 `RFencedLock`。
