/** A model file that cannot be used. The message is a sentence for the person who chose the file. */
export class ModelError extends Error {
  override name = "ModelError";
}

export function cutShort(file: string): ModelError {
  return new ModelError(`${file} is cut short: its end is missing. Copy or export it again.`);
}

export function damaged(file: string, cause: string): ModelError {
  return new ModelError(`${file} is damaged: ${cause}. Export it again.`);
}
