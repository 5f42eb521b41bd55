# The course as files, and a saved run.
menu.save-run: {en: Save this run, zh: 保存这次运行}
recording: {en: Recording, zh: 录制版}
recording.title: {en: This is a recording, zh: 这是录制版}
recording.needs-server: {en: That needs a Lock Lab server, zh: 这个功能需要 Lock Lab 服务器}
recording.course:
  en: These pages are a recording of real runs, and nothing runs here. Break it, knobs, commands of your own, the editor, exercises, challenges and classes are on a server.
  zh: 这些页面是真实运行的录制结果，这里并没有代码在运行。搞破坏、调参数、自己敲命令、编辑器、练习、挑战和课堂都要在服务器上用。
recording.run:
  en: This file is a recording of one real run, and nothing runs here. Changing the run, and the rest of the course, are on a server.
  zh: 这个文件是一次真实运行的录制结果，这里并没有代码在运行。要改动这次运行，或者学习课程的其他部分，需要服务器。
recording.how:
  en: Ask your teacher for their server's address, or start your own. Get the `locklab` program, or run `go run .` in Lock Lab's source folder. It needs no Redis and no network.
  zh: 可以向老师要服务器的地址，也可以自己启动一个：运行 `locklab` 程序，或者在 Lock Lab 的源码目录里执行 `go run .`。不用装 Redis，也不用联网。
recording.open-local: {en: I have started it. Open this there, zh: 已经启动了，去那里打开}
recording.open: {en: "Open this at {server}", zh: "去 {server} 打开"}
recording.progress:
  en: Your progress stays in this browser. To take it to a server and back, use the progress file on each home page.
  zh: 你的进度保存在这个浏览器里。想带到服务器上或者带回来，用两边首页上的进度文件就行。
recording.missing:
  en: A part of the recording could not be loaded. Check the network and press again, or reload the page.
  zh: 有一部分录制内容没有加载出来。请检查网络后再点一次，或者刷新页面。
recording.stalled:
  en: Lock Lab has not loaded. It needs JavaScript, so open it in a browser and not in a preview. If it came as a ZIP file, unpack all of it first. If it is on the web, check the network and reload.
  zh: Lock Lab 没有加载出来。它需要 JavaScript，请用浏览器打开，不要用预览。如果拿到的是 ZIP 文件，请先全部解压。如果是网页，请检查网络后刷新。
error.too-long-to-save:
  en: This run has {steps} steps, and a saved run can have {max}. Copy a link to it, or save a picture of one step.
  zh: 这次运行有 {steps} 步，最多只能保存 {max} 步。可以改为复制链接，或者把某一步存成图片。
