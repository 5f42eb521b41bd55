# Finding how to call a lock from a project, and the page Check my lock.

shape.none:
  en: No Redis lock was found here. Name what takes it and what releases it, with --lock and --unlock. If the lock is inline in a sale, name that with --entry.
  zh: 这里没有找到 Redis 锁。请用 --lock 和 --unlock 指明加锁和解锁的函数。如果锁直接写在业务方法里，请用 --entry 指明那个方法。
shape.no-such:
  en: Nothing here that could be called that way is named {name}. Check its spelling, and give the file or folder that has it.
  zh: 这里没有名叫 {name}、又能这样调用的函数。请检查拼写，并给出它所在的文件或文件夹。
shape.no-release:
  en: "{name} may take a lock, but nothing was found that releases it. Name that with --unlock. If {name} is the whole sale, give it as --entry."
  zh: "{name} 像是加锁函数，但没有找到对应的解锁函数。请用 --unlock 指明。如果 {name} 就是整个业务方法，请用 --entry 给出。"
shape.argument:
  en: "There is no telling what to pass for {name}. Add a function that takes the lock with the values that you use, and name it with --lock."
  zh: 不知道该给 {name} 传什么。请另写一个函数，用你实际使用的值来加锁，再用 --lock 指明它。
shape.result:
  en: "There is no telling which {type} means that {name} has the lock. Add a function that calls it and returns a boolean, and name that with --lock."
  zh: 不知道 {name} 返回什么样的 {type} 才算拿到了锁。请另写一个调用它并返回布尔值的函数，再用 --lock 指明它。
shape.unset:
  en: "The lock uses {name}, which your program sets when it starts. Check a copy in which this line gives it a value."
  zh: 这把锁用到了 {name}，而它是程序启动时才赋值的。请复制一份，在这一行直接给它赋值，然后检查副本。
shape.cannot-call:
  en: "{name} cannot be called from here. Add a plain function that calls it, and name that with --lock."
  zh: 这里无法调用 {name}。请另写一个调用它的普通函数，再用 --lock 指明它。
