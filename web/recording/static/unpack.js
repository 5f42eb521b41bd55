/** @typedef {{fresh: string, copies: string}} Packed  as pack.go writes it */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @param {string} vlq */
function numbersIn(vlq) {
  const numbers = [];
  let [value, shift] = [0, 0];
  for (const letter of vlq) {
    const digit = DIGITS.indexOf(letter);
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit >= 32) continue;
    numbers.push(value & 1 ? -(value >> 1) : value >> 1);
    [value, shift] = [0, 0];
  }
  return numbers;
}

/**
 * @param {Packed} packed
 * @param {string} base  the text that it was packed against
 */
export function unpack(packed, base) {
  const [before, fresh, numbers] = [new TextEncoder().encode(base), new TextEncoder().encode(packed.fresh), numbersIn(packed.copies)];
  const copied = numbers.reduce((sum, number, i) => (i % 3 === 2 ? sum + number : sum), 0);
  const text = new Uint8Array(before.length + fresh.length + copied);
  text.set(before);
  let [at, taken, distance] = [before.length, 0, 0];
  for (let i = 0; i < numbers.length; i += 3) {
    const [take = 0, further = 0, length = 0] = numbers.slice(i, i + 3);
    text.set(fresh.subarray(taken, taken + take), at);
    taken += take;
    at += take;
    distance += further;
    // A byte at a time, since a copy may overlap itself.
    for (const end = at + length; at < end; at++) text[at] = text[at - distance];
  }
  text.set(fresh.subarray(taken), at);
  return new TextDecoder().decode(text.subarray(before.length));
}
