/** A prefab that cannot be read or written as asked. The message is a sentence for the person who chose the file. */
export class PrefabError extends Error {
  override name = "PrefabError";
}
