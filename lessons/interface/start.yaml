# A start with no terminal: the window that a double-click opens, and letting phones in from the class's page.
start.keep-open:
  en: Lock Lab opens in your browser. If it does not, type {address} there. Keep this window open, since closing it stops Lock Lab.
  zh: Lock Lab 会在浏览器里打开；如果没有，请在浏览器里输入 {address} 。请不要关闭这个窗口，关闭后 Lock Lab 就停止了。
start.other-port:
  en: Another program has {usual}, so Lock Lab took another port. A browser keeps the progress of each port apart. Your classes are all here.
  zh: 别的程序占用了 {usual}，所以 Lock Lab 换了一个端口。浏览器按端口分别保存学习进度；你的课堂都还在。
start.running:
  en: Lock Lab is already running, at {address}
  zh: Lock Lab 已经在运行，地址是 {address}
start.press-enter: {en: Press Enter to close., zh: 按回车键关闭。}

phones.out: {en: "Phones cannot join yet: only this computer can reach Lock Lab.", zh: 手机还不能加入：现在只有这台电脑能访问 Lock Lab。}
phones.let-in: {en: Let phones in, zh: 允许手机接入}
phones.network: {en: The network that the phones are on, zh: 手机所在的网络}
phones.no-network:
  en: Phones cannot join, since this computer is on no network. Connect it to the same Wi-Fi as the phones, and come back to this page.
  zh: 这台电脑没有连接网络，手机无法加入。请把它连到手机所用的 Wi-Fi，再回到这个页面。
phones.in: {en: "Phones are let in, at {address}", zh: "已允许手机接入，地址是 {address}"}
phones.shut-out: {en: Shut phones out, zh: 停止手机接入}
phones.opens:
  en: This lets anyone on the same network open the lessons, run Go and Lua in a sandbox on this computer, join a class with its code, start a class of their own and run the load lab.
  zh: 接入后，同一网络里的任何人都可以打开课程、在这台电脑的沙箱里运行 Go 和 Lua、凭课堂码加入课堂、开自己的课堂，以及运行压测。
phones.opens.keyed:
  en: This lets anyone on the same network open the lessons, run Go and Lua in a sandbox on this computer, and join a class with its code. Starting a class or a load still needs the key.
  zh: 接入后，同一网络里的任何人都可以打开课程、在这台电脑的沙箱里运行 Go 和 Lua，以及凭课堂码加入课堂。开课和压测仍然需要密钥。
phones.opens.more:
  en: They get neither your files nor your class's pages. The connection is not encrypted. It lasts until you shut them out or stop Lock Lab.
  zh: 他们看不到你的文件和你的教师页面。连接没有加密。停止接入或关闭 Lock Lab 后即失效。
phones.trouble:
  en: If a phone cannot connect, put it on this computer's Wi-Fi, and allow Lock Lab in the firewall. Some Wi-Fi keeps its devices apart, and a hotspot does not.
  zh: 如果手机连不上，请确认它和这台电脑连着同一个 Wi-Fi，并在防火墙里允许 Lock Lab。有些 Wi-Fi 不让设备互访，可以改用热点。
phones.java.ask:
  en: Also let them run Java on this computer. Without this tick, Java is off for everyone while phones are let in.
  zh: 同时允许他们在这台电脑上运行 Java。不勾选的话，手机接入期间所有人都不能运行 Java。
phones.java.open: {en: They can also run Java on this computer., zh: 他们也可以在这台电脑上运行 Java。}
phones.java.withheld: {en: Java is off for everyone until you shut phones out., zh: 停止手机接入之前，所有人都不能运行 Java。}
phones.error.java:
  en: Java is off while phones are let in. The instructor can allow it on the class's page, when letting them in.
  zh: 手机接入期间不能运行 Java。教师可以在课堂页面允许手机接入时一并开启。
phones.error.not-here:
  en: Only a browser on the server's own computer can do this, and only if the server is for that computer alone, with no proxy.
  zh: 只有服务器所在电脑上的浏览器才能这样做，而且服务器必须只对本机开放、没有经过代理。
phones.error.network: {en: This computer is no longer on that network. Reload the page., zh: 这台电脑已经不在那个网络上了，请刷新页面。}
phones.error.listen: {en: "This computer would not let Lock Lab listen on that network: {cause}", zh: "这台电脑不允许 Lock Lab 在那个网络上监听：{cause}"}
phones.error.outside:
  en: This Lock Lab is open only to its own network, at {address}
  zh: 这个 Lock Lab 只对它所在的网络开放，地址是 {address}
