# A step away from its lesson: as a picture, and in another site's frame.
menu.picture: {en: Save this picture, zh: 保存这张图}
menu.embed: {en: Embed, zh: 嵌入网页}
share.start: {en: Nothing has happened yet., zh: 还什么都没有发生。}
embed.about:
  en: Paste this into a page's HTML. Its readers must be able to reach this server at this address, and an HTTPS page can frame only an HTTPS server.
  zh: 把它粘贴到网页的 HTML 里。读者必须能通过这个地址访问这台服务器；HTTPS 网页只能嵌入 HTTPS 的服务器。
embed.copied: {en: The frame's HTML is copied., zh: 已复制嵌入代码。}
embed.open: {en: Open in Lock Lab, zh: 在 Lock Lab 中打开}
embed.offline: {en: Lock Lab cannot be reached. Try again in a moment., zh: 连不上 Lock Lab，请稍后再试。}
