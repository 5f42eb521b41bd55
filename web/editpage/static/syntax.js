// What the editor knows of each language. It works on text alone, and touches no page.

/**
 * @typedef {object} Syntax
 * @property {string} comment  what begins a comment that runs to the end of its line
 * @property {string} indent   one level
 * @property {RegExp} token    its groups are named after the classes that colour them
 * @property {RegExp} opens    a line after which the next is indented
 * @property {RegExp} closes   a line that goes back one level
 */

/** @typedef {{kind: string, text: string}} Token  kind is a class of code.css, or empty */

// A string or a comment that is not closed yet still counts, since that is how each is typed.
const QUOTED = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/.source;
const SLASHES = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/.source;

/**
 * @param {string} comments
 * @param {string} strings
 * @param {string} keywords
 */
const tokenPattern = (comments, strings, keywords) =>
  new RegExp(`(?<c>${comments})|(?<s>${strings}|\\d[\\w.]*)|(?<k>(?:${keywords.replaceAll(" ", "|")})\\b)|(?<f>\\w+(?=\\())|\\w+|[^]`, "gu");

/** @type {Record<string, Syntax>} */
const syntaxes = {
  go: {
    comment: "//",
    indent: "\t",
    token: tokenPattern(
      SLASHES,
      `${QUOTED}|\`[^\`]*\`?`,
      "break case chan const continue default defer else fallthrough for func go goto if import interface map package range return select struct switch type var " +
        "nil true false any bool byte error float64 int int32 int64 rune string uint64",
    ),
    opens: /[{([]$|^\s*(case\b.*|default):$/,
    closes: /^\s*([})\]]|(case\b.*|default):)$/,
  },
  java: {
    comment: "//",
    indent: "  ",
    token: tokenPattern(
      SLASHES,
      QUOTED,
      "abstract break case catch class continue default do else enum extends final finally for if implements import instanceof interface new package private " +
        "protected public record return static super switch synchronized this throw throws try var volatile while null true false boolean double int long void",
    ),
    opens: /[{([]$/,
    closes: /^\s*[})\]]$/,
  },
  lua: {
    comment: "--",
    indent: "  ",
    token: tokenPattern(
      /--\[\[[\s\S]*?(?:\]\]|$)|--.*/.source,
      `${QUOTED}|${/\[\[[\s\S]*?(?:\]\]|$)/.source}`,
      "and break do else elseif end false for function if in local nil not or repeat return then true until while",
    ),
    opens: /(\b(then|do|else|repeat)|[{(]|\bfunction\b[^)]*\))$/,
    closes: /^\s*(end|else|elseif|until|[})])$/,
  },
};

/** @param {string} fileName */
export const syntaxOf = (fileName) => syntaxes[fileName.slice(fileName.lastIndexOf(".") + 1)] ?? syntaxes.go;

/**
 * @param {string} text
 * @param {Syntax} syntax
 * @returns {Token[]}
 */
export function tokenise(text, syntax) {
  return [...text.matchAll(syntax.token)].map(({ 0: piece, groups = {} }) => ({ kind: ["c", "s", "k", "f"].find((kind) => groups[kind]) ?? "", text: piece }));
}

/**
 * @param {string} text
 * @param {Syntax} syntax
 * @returns {string[]} the HTML of each line
 */
export function highlight(text, syntax) {
  const html = tokenise(text, syntax).map(({ kind, text: piece }) => {
    const escaped = piece.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return kind ? escaped.replace(/[^\n]+/g, `<i class="${kind}">$&</i>`) : escaped;
  });
  return html.join("").split("\n");
}

/** What a Chinese input method gives for each key, apart from the full-width copies of ASCII. @type {Record<string, string>} */
const KEYS = {
  "。": ".", "、": "/", "·": "`", "——": "_", "……": "^", "￥": "$", "“": '"', "”": '"', "‘": "'", "’": "'",
  "【": "[", "】": "]", "「": "{", "」": "}", "『": "{", "』": "}", "《": "<", "》": ">", "\u3000": " ", "\u00a0": " ",
  "—": "--", // a phone's "smart" punctuation, which would break a Lua comment and a Go decrement
};
const WIDE = new RegExp(`${Object.keys(KEYS).join("|")}|[！-～]`, "g");

/**
 * Turns full-width punctuation into ASCII where it is code. Comments and strings keep theirs.
 * @param {string} before  the file's text in front of it
 * @param {string} text
 * @param {Syntax} syntax
 */
export function straighten(before, text, syntax) {
  let done = "";
  let from = 0;
  for (const { 0: wide, index = 0 } of text.matchAll(WIDE)) {
    done += text.slice(from, index);
    from = index + wide.length;
    const narrow = KEYS[wide] ?? wide.normalize("NFKC");
    const around = tokenise(before + done + wide, syntax).at(-1);
    const isCode = around?.kind === "s" ? endsString(around.text, narrow) : around?.kind !== "c";
    done += isCode ? narrow : wide;
  }
  return done + text.slice(from);
}

/**
 * Whether the curly quote that a string ends with was meant to close it, and is no part of a quotation inside it.
 * @param {string} string
 * @param {string} straightQuote
 */
function endsString(string, straightQuote) {
  if (string[0] !== straightQuote) return false;
  const inside = string.slice(0, -1);
  return /^[\t -~]*$/.test(inside) || (/[”’]$/.test(string) && !/[“‘][^”’]*$/.test(inside));
}
