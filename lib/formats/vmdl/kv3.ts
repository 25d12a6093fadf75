// KeyValues3 text, the format of a .vmdl.
import { cutShort, ModelError } from "@/lib/formats/model/model-error";
import { VMDL_LIMITS } from "./limits";

export type Kv3Value = null | boolean | number | string | Uint8Array | Kv3Value[] | Kv3Object;
export type Kv3Object = Map<string, Kv3Value>;

/** The header is a comment too. */
const BLANK = /\s+|\/\/[^\n]*|\/\*[^]*?\*\/|<!--[^]*?-->/y;
const WORD = /[\w.+-]+/y;
/** As in `resource:"a.vmat"`. It says how the engine loads a value, which changes nothing here. */
const FLAG = /[a-z_]\w*[:|]/iy;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const MULTI_LINE_STRING = /"""\n(?:|[^]*?\n)"""/y;
const STRING_PIECE = /[^"\\\n]+|\\./y;
const ESCAPES = new Map(
  Object.entries({ "\\n": "\n", "\\t": "\t", "\\r": "\r", '\\"': '"', "\\'": "'", "\\\\": "\\" }),
);
const KEYWORDS = new Map(
  Object.entries({ true: true, false: false, null: null, nan: NaN, inf: Infinity, "-inf": -Infinity }),
);

class Parser {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {}

  document(): Kv3Object {
    this.expect("{");
    const root = this.object(1);
    this.skipBlanks();
    if (this.at < this.text.length) this.fail("the end of the file");
    return root;
  }

  private fail(expected: string): never {
    const rest = this.text.slice(this.at);
    if (rest.trim() === "") throw cutShort(this.file);
    const found = /.{0,30}/.exec(rest)![0].trim();
    const cause = /^(?:<{7}|={7}|>{7})/.test(rest)
      ? "it has an unresolved merge conflict"
      : `expected ${expected}, but found ${found ? `“${found}”` : "the end of the line"}`;
    throw new ModelError(`${this.file} cannot be read at line ${this.line()}: ${cause}.`);
  }

  private line(): number {
    return this.text.slice(0, this.at).split("\n").length;
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private skipBlanks(): void {
    while (this.match(BLANK));
    // Searching again for the end of an unclosed comment, from each place that opens one, would take quadratic time.
    if (this.text.startsWith("/*", this.at) || this.text.startsWith("<!--", this.at)) throw cutShort(this.file);
  }

  private take(mark: string): boolean {
    this.skipBlanks();
    const found = this.text.startsWith(mark, this.at);
    if (found) this.at += mark.length;
    return found;
  }

  private expect(mark: string): void {
    if (!this.take(mark)) this.fail(`“${mark}”`);
  }

  private object(depth: number): Kv3Object {
    const object: Kv3Object = new Map();
    while (!this.take("}")) {
      const key = this.string() ?? this.match(WORD) ?? this.fail("a name or “}”");
      this.expect("=");
      object.set(key, this.value(depth));
      this.take(",");
    }
    return object;
  }

  private array(depth: number): Kv3Value[] {
    const items: Kv3Value[] = [];
    while (!this.take("]")) {
      items.push(this.value(depth));
      if (!this.take(",") && this.text[this.at] !== "]") this.fail("“,” or “]”");
    }
    return items;
  }

  private bytes(): Uint8Array {
    const bytes: number[] = [];
    while (!this.take("]")) bytes.push(parseInt(this.match(/[\da-f]{2}/iy) ?? this.fail("a byte or “]”"), 16));
    return Uint8Array.from(bytes);
  }

  private string(): string | undefined {
    if (this.text.startsWith('"""\n', this.at)) {
      const lines = this.match(MULTI_LINE_STRING);
      if (lines === undefined) throw cutShort(this.file);
      return lines.slice(4, -4);
    }
    if (!this.take('"')) return undefined;
    let text = "";
    for (let piece; (piece = this.match(STRING_PIECE));) text += ESCAPES.get(piece) ?? piece;
    if (!this.match(/"/y)) this.fail("a closing quotation mark");
    return text;
  }

  private deeper(depth: number): number {
    if (depth < VMDL_LIMITS.depth) return depth + 1;
    throw new ModelError(`${this.file} is nested more than ${VMDL_LIMITS.depth} deep at line ${this.line()}.`);
  }

  private value(depth: number): Kv3Value {
    do this.skipBlanks();
    while (this.match(FLAG));
    if (this.take("{")) return this.object(this.deeper(depth));
    if (this.take("[")) return this.array(this.deeper(depth));
    if (this.take("#[")) return this.bytes();
    return this.string() ?? this.word();
  }

  private word(): Kv3Value {
    const word = this.match(WORD) ?? "";
    const value = NUMBER.test(word) ? Number(word) : KEYWORDS.get(word.toLowerCase());
    if (value !== undefined) return value;
    if (this.at < this.text.length) this.at -= word.length;
    return this.fail("a value");
  }
}

/** Throws a ModelError that names the file and the line. */
export function parseKv3(text: string, file: string): Kv3Object {
  return new Parser(text.replace(/\r\n?/g, "\n"), file).document();
}
