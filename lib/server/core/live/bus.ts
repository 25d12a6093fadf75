import { EventEmitter } from "node:events";

/** Published after a break between instances, when any message may have been missed. */
export const RESYNC = "resync";

/** Messages to every instance, this one included. With the embedded database there is only this one. */
export class Bus {
  private readonly emitter = new EventEmitter().setMaxListeners(0);

  /** Subscribers here are called at once. A message is JSON, of any size; one sender's arrive in order. */
  publish(channel: string, message: unknown = null): void {
    this.deliver(channel, message, true);
  }

  subscribe<Message>(channel: string, listener: (message: Message, isOwn: boolean) => void): () => void {
    this.emitter.on(channel, listener);
    return () => this.emitter.off(channel, listener);
  }

  protected deliver(channel: string, message: unknown, isOwn: boolean): void {
    this.emitter.emit(channel, message, isOwn);
  }
}
