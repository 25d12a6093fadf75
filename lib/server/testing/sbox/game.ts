// The game of sbox/Tests/Driver in a process of its own, for tests and benchmarks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { buildDriver, DOTNET } from "./dotnet";

export interface Game {
  /** Calls a method of Session.cs. */
  call<Value>(method: string, ...args: unknown[]): Promise<Value>;
  connect(url: string, key: string): Promise<void>;
  /** What motorpool_status prints. */
  status(): Promise<string>;
  /** Ends it as a crash does. */
  kill(): Promise<void>;
}

export async function startGame(dataFolder: string): Promise<Game> {
  const driver = await buildDriver();
  const child = spawn(DOTNET!, [driver, dataFolder], { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  // A call to a game that has ended fails below, with its name.
  child.stdin.on("error", () => {});
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function call<Value>(method: string, ...args: unknown[]): Promise<Value> {
    child.stdin.write(`${JSON.stringify([method, ...args])}\n`);
    const answer = await answers.next();
    if (answer.done) throw new Error(`The game ended during ${method}.`);
    const { value, error } = JSON.parse(answer.value) as { value: Value; error?: string };
    if (error) throw new Error(error);
    return value;
  }

  return {
    call,
    status: () => call("Run", "motorpool_status"),
    async connect(url, key) {
      await call("Set", "motorpool_url", url);
      await call("Set", "motorpool_key", key);
      await call("Connect");
    },
    async kill() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
