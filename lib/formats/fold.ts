/** Letters that Unicode does not take apart into a base and an accent. */
const UNACCENTED: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ς: "σ",
  "’": "'",
};

/** Text as it is compared in a search: without case, accents or runs of spaces. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[ßæœøłđðþıς’]/g, (letter) => UNACCENTED[letter]!)
    .replace(/\s+/g, " ")
    .trim();
}

/** Its letters and digits alone, since people leave out a plate's dash or put in another. */
export function bare(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}
