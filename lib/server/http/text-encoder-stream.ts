/**
 * The build gives this to oRPC in place of Node's own, which copies a string one character at a time. For the last event of
 * a large import that took seconds, in which no game server was answered. Each chunk is a whole event, so none splits a character.
 */
export class TextEncoderStream extends TransformStream<string, Uint8Array> {
  constructor() {
    super({ transform: (text, out) => out.enqueue(Buffer.from(text)) });
  }
}
