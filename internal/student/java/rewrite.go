package java

import (
	"path"

	"github.com/locklab-dev/locklab/internal/student/java/classfile"
)

const standInFolder = "locklab/jdk/"

// standIns has the JDK's classes that are replaced whole, since they would use real threads, time, chance or files.
var standIns = func() map[string]string {
	names := map[string]string{}
	for _, class := range []string{
		"java/lang/ClassLoader", "java/lang/Thread", "java/lang/ThreadLocal", "java/security/SecureRandom",
		"java/util/Date", "java/util/Random", "java/util/Timer", "java/util/TimerTask",
		"java/util/concurrent/ArrayBlockingQueue", "java/util/concurrent/CountDownLatch", "java/util/concurrent/Executors",
		"java/util/concurrent/LinkedBlockingQueue", "java/util/concurrent/ScheduledThreadPoolExecutor",
		"java/util/concurrent/Semaphore", "java/util/concurrent/ThreadFactory", "java/util/concurrent/ThreadLocalRandom",
		"java/util/concurrent/locks/LockSupport", "java/util/concurrent/locks/ReentrantLock",
	} {
		names[class] = standInFolder + path.Base(class)
	}
	return names
}()

// repointed has the single methods that are replaced by those of Methods.java. Replacing
// their classes would break System.out, and Lock.tryLock, which takes a TimeUnit.
var repointed = []struct{ class, name, descriptor, newName, newDescriptor string }{
	{"java/lang/Class", "getClassLoader", "()L" + standInFolder + "ClassLoader;", "loaderOf", "(Ljava/lang/Class;)L" + standInFolder + "ClassLoader;"},
	{"java/lang/Class", "getResourceAsStream", "(Ljava/lang/String;)Ljava/io/InputStream;", "resource", "(Ljava/lang/Class;Ljava/lang/String;)Ljava/io/InputStream;"},
	{"java/lang/Enum", "valueOf", "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;", "valueOf", "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;"},
	{"java/lang/Math", "random", "()D", "random", "()D"},
	{"java/lang/Object", "notify", "()V", "signal", "(Ljava/lang/Object;)V"},
	{"java/lang/Object", "notifyAll", "()V", "signalAll", "(Ljava/lang/Object;)V"},
	{"java/lang/Object", "wait", "()V", "await", "(Ljava/lang/Object;)V"},
	{"java/lang/Object", "wait", "(J)V", "await", "(Ljava/lang/Object;J)V"},
	{"java/lang/String", "intern", "()Ljava/lang/String;", "intern", "(Ljava/lang/String;)Ljava/lang/String;"},
	{"java/lang/System", "currentTimeMillis", "()J", "currentTimeMillis", "()J"},
	{"java/lang/System", "nanoTime", "()J", "nanoTime", "()J"},
	{"java/time/Instant", "now", "()Ljava/time/Instant;", "now", "()Ljava/time/Instant;"},
	{"java/time/LocalDateTime", "now", "()Ljava/time/LocalDateTime;", "localNow", "()Ljava/time/LocalDateTime;"},
	{"java/util/UUID", "randomUUID", "()Ljava/util/UUID;", "randomUUID", "()Ljava/util/UUID;"},
	{"java/util/concurrent/ConcurrentHashMap", "forEach", "(Ljava/util/function/BiConsumer;)V", "forEach", "(Ljava/util/concurrent/ConcurrentHashMap;Ljava/util/function/BiConsumer;)V"},
	{"java/util/concurrent/TimeUnit", "sleep", "(J)V", "sleep", "(Ljava/util/concurrent/TimeUnit;J)V"},
}

func useStandIns(class *classfile.Class) {
	class.Rename(standIns)
	for _, m := range repointed {
		class.Repoint(
			classfile.Ref{Class: m.class, Name: m.name, Descriptor: m.descriptor},
			classfile.Ref{Class: standInFolder + "Methods", Name: m.newName, Descriptor: m.newDescriptor},
		)
	}
}
