// Finds items by words. Letter case and punctuation count for nothing, in the words and in the items.

const fillers = new Set(["a", "an", "the", "of", "on", "in", "for", "with", "and"]);

const synonyms = [
  ["gemm", "matmul"],
  ["torch", "pytorch"],
  ["bf16", "bfloat16"],
  ["fp8", "float8"],
  ["fp16", "float16"],
  ["fp32", "float32"],
];

export const plain = (words) =>
  words
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

/**
 * A word starts where a word of the text does, so "b200" is not in "gb200", and may span several, so
 * "rmsnorm" is in "rms-norm". One of four letters or more may also lie inside, as "gemm" does in "sgemm".
 */
function patternFor(word) {
  const start = /^\d/.test(word) ? "(?<!\\d)" : "(?<!\\p{L})";
  const letters = [...word].reduce(
    (sofar, next) => sofar + (/\d$/.test(sofar) && /\d/.test(next) ? "" : " ?") + next,
  );
  return `${start}${letters}${/^\p{L}{4,}$/u.test(word) ? `|${word}` : ""}`;
}

/** A test of a plain text and a digest, for each word of a search. */
export function termsOf(search) {
  const words = plain(search.replace(/sha256:/gi, ""))
    .slice(0, 500)
    .split(" ")
    .filter(Boolean);
  const telling = words.filter((word) => !fillers.has(word));
  return (telling.length > 0 ? telling : words).map((word) => {
    const spellings = synonyms.find((group) => group.includes(word)) ?? [word];
    const pattern = new RegExp(spellings.map(patternFor).join("|"), "u");
    const mayBeDigest = /^[0-9a-f]{6,}$/.test(word);
    return {
      word,
      fits: (text, digest) => pattern.test(text) || (mayBeDigest && digest?.startsWith(word, 7)),
    };
  });
}
