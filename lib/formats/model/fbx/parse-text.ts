import { checkCount, checkDepth } from "../limits";
import { cutShort, damaged, ModelError } from "../model-error";
import { child, tooOld, type FbxRecord } from "./records";

/** A string, a comment, a brace, or a word, which starts a record if a colon follows. Numbers are passed over. */
const STRUCTURE = /"[^"]*"?|;[^\r\n]*|[{}]|([A-Za-z_]\w*)([ \t]*:)?/g;
const VALUE = /"([^"]*)"|;[^\r\n]*|([^\s,";]+)/g;

function* readValues(text: string): Generator<string> {
  for (const [, quoted, bare] of text.matchAll(VALUE)) {
    const value = bare ?? quoted?.replaceAll("&quot;", '"');
    if (value !== undefined) yield value;
  }
}

export function parseText(file: string, bytes: Uint8Array): FbxRecord {
  const text = new TextDecoder().decode(bytes);
  if (!/^\s*; FBX \d/.test(text) && !/^(FBXHeaderExtension|Objects):/m.test(text)) {
    throw new ModelError(`${file} is not an FBX model, whatever its name says.`);
  }
  const root: FbxRecord = { name: "", values: () => [], children: [] };
  const open = [root];
  /** The record whose values are being passed over, and where they start. */
  let current: { record: FbxRecord; start: number } | undefined;
  let records = 0;

  for (const { 0: token, 1: name, 2: colon, index } of text.matchAll(STRUCTURE)) {
    if (!colon && token !== "{" && token !== "}") continue;
    const finished = current;
    current = undefined;
    if (finished) finished.record.values = () => readValues(text.slice(finished.start, index));

    if (name) {
      checkCount(file, "records", ++records);
      current = { record: { name, values: root.values, children: [] }, start: index + token.length };
      open.at(-1)!.children.push(current.record);
    } else if (token === "{" && finished) checkDepth(file, open.push(finished.record));
    else if (token === "}" && open.length > 1) open.pop();
    else throw damaged(file, `the "${token}" on line ${text.slice(0, index).split("\n").length} is out of place`);
  }
  if (child(root, "Model")) throw tooOld(file);
  if (open.length > 1 || !child(root, "Connections")) throw cutShort(file);
  return root;
}
